import { Palette, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { costOfLearning } from '../../calibrate/recording-choice.tsx';
import { call } from '../../model/api.ts';
import { editProfile } from '../../model/calibration.ts';
import { count } from '../../model/format.ts';
import { beforeUndo, did } from '../../model/history.ts';
import { ask, complain } from '../../model/notice.ts';
import { usePlace } from '../../model/place.ts';
import { footage, refresh, shownFrame } from '../../model/studio.ts';
import type { ProfileInfo } from '../../model/types.ts';
import { IconButton } from '../../parts/controls.tsx';
import { keysOf } from './types.ts';

async function learnColours(info: ProfileInfo, name: string): Promise<void> {
  const { recording, ms } = usePlace.getState();
  const cost = costOfLearning(info, footage.data, [recording]);
  if (cost && !(await ask({ title: `Learn the colours of ${name} here?`, text: cost, yes: 'Learn them' }))) return;
  const lesson = { profile: info.path, recording, ms: shownFrame.data?.ms ?? ms, name };
  const { warnings, change } = await beforeUndo(call('learnColours', lesson));
  did(`the learning of the colours of ${name}`, { kind: 'files', change });
  if (warnings.length > 0) complain(warnings.join('\n'));
}

export function LearnedColours({ info }: { info: ProfileInfo }): ReactElement[] {
  return Object.entries(keysOf(info).templates?.colours ?? {}).map(([name, examples]) => (
    <div key={name} className="row">
      <Palette className="muted" />
      <span className="grow clip" title={name}>
        {name}
      </span>
      <span className="muted">colours of {count(examples, 'frame')}</span>
      <IconButton
        icon={Trash2}
        label={`Forget the colours of ${name}`}
        onClick={() => editProfile([{ path: ['colours', name] }])}
      />
    </div>
  ));
}

export function LearnColours({ info, name }: { info: ProfileInfo; name(): string }): ReactElement {
  return (
    <button
      type="button"
      className="icon"
      aria-label="Learn this frame's colours"
      title="Learn this frame's colours, for a screen that has nothing fixed to cut"
      onClick={() => learnColours(info, name().trim()).then(refresh, complain)}
    >
      <Palette />
    </button>
  );
}
