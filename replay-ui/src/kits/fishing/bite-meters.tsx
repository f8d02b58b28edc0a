import type { ReactElement } from 'react';
import { Meter } from '../../parts/feedback.tsx';
import type { BiteSigns } from './types.ts';

/** Each bar has its threshold in the middle. */
function Sign({
  name,
  value,
  needed,
  text,
}: {
  name: string;
  value: number;
  needed: number;
  text: string;
}): ReactElement {
  return (
    <div>
      <span>{name}</span>
      <Meter share={value / needed / 2} mark={0.5} tone={value >= needed ? 'good' : ''} />
      <span className="number">{text}</span>
    </div>
  );
}

export function BiteMeters({ signs }: { signs: BiteSigns | null }): ReactElement {
  const { fallPx = 0, neededPx = 1, pxPerSec = 0, neededPxPerSec = 1, splash = null } = signs ?? {};
  const text = (figures: string): string => (signs ? figures : '–');
  return (
    <div className="candidates signs">
      <Sign
        name="Fall"
        value={fallPx}
        needed={neededPx}
        text={text(`${fallPx.toFixed(1)} of ${neededPx.toFixed(1)} px`)}
      />
      <Sign
        name="Speed"
        value={pxPerSec}
        needed={neededPxPerSec}
        text={text(`${pxPerSec} of ${neededPxPerSec} px/s`)}
      />
      <div>
        <span>Splash</span>
        <Meter share={splash ?? 0} tone="good" />
        <span className="number">{splash === null ? '–' : splash > 0 ? 'heard' : 'none'}</span>
      </div>
    </div>
  );
}
