import { Circle, Eye, MousePointerClick } from 'lucide-react';
import type { ReactElement } from 'react';
import type { RunSnapshot } from '../model/types.ts';

export const MODES = {
  recording: { icon: Circle, title: 'Recording', meaning: 'You may play meanwhile.' },
  watching: { icon: Eye, title: 'Watching', meaning: 'Nothing is sent to the game.' },
  acting: { icon: MousePointerClick, title: 'Acting', meaning: 'Clicks and keys are sent to the game.' },
};

export function ModeBadge({ mode }: { mode: RunSnapshot['mode'] }): ReactElement {
  const { icon: Icon, title } = MODES[mode];
  return (
    <span className={`badge mode ${mode}`}>
      <Icon /> {title}
    </span>
  );
}
