import { Check, TriangleAlert, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatClock } from '../model/format.ts';
import { useKept } from '../model/kept.ts';
import { usePlace } from '../model/place.ts';
import { useServerStatus } from '../model/server-status.ts';
import { IconButton } from '../parts/controls.tsx';

const BACK_SHOWN_MS = 15_000;

/** Over every view: a run that has lost its game, has it back, or has ended by itself. */
export function RunBanner(): ReactElement | null {
  const run = useServerStatus((status) => status.run);
  const isLive = usePlace(({ view }) => view === 'live');
  const [dismissed, dismiss] = useKept('dismissed run', 0);
  if (!run) return null;
  const { lost, backEpochMs } = run.health;
  if (run.ending)
    return (run.ending.failed || !run.ending.wasAskedFor) && !isLive && dismissed !== run.id ? (
      <p className={`banner ${run.ending.failed ? 'bad' : ''}`} role="alert">
        <TriangleAlert /> The run has ended: {run.ending.reason.split('\n')[0]}
        <IconButton icon={X} label="Dismiss" onClick={() => dismiss(run.id)} />
      </p>
    ) : null;
  if (lost)
    return (
      <p className="banner bad" role="alert">
        <TriangleAlert /> The game is lost since {formatClock(lost.epochMs)}, and the bot is looking for it (
        {lost.reason}).
      </p>
    );
  return backEpochMs !== null && Date.now() - backEpochMs < BACK_SHOWN_MS ? (
    <p className="banner good" role="status">
      <Check /> The game is back since {formatClock(backEpochMs)}.
    </p>
  ) : null;
}
