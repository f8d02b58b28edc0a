import { Circle, Eye, MousePointerClick } from 'lucide-react';
import type { ReactElement } from 'react';
import { useServerStatus } from '../model/server-status.ts';
import type { RunSnapshot } from '../model/types.ts';
import { Badge } from '../parts/feedback.tsx';

export const MODES = {
  recording: { icon: Circle, title: 'Recording', meaning: 'You may play meanwhile.' },
  watching: { icon: Eye, title: 'Watching', meaning: 'Nothing is sent to the game.' },
  acting: { icon: MousePointerClick, title: 'Acting', meaning: 'Clicks and keys are sent to the game.' },
};

export const titleOf = ({ mode, unverified }: RunSnapshot): string =>
  MODES[mode].title + (unverified ? ', unverified' : '');

/** With no word from the server, nothing is known of its run. */
export function ModeBadge(): ReactElement | null {
  const { run, lost, closed } = useServerStatus();
  if (!run || run.phase === 'ended' || closed) return null;
  if (lost) return <Badge tone="warn">Run unknown</Badge>;
  const { icon: Icon } = MODES[run.mode];
  return (
    <span className={`badge mode ${run.mode}`}>
      <Icon /> {titleOf(run)}
    </span>
  );
}
