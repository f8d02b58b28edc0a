import { type ReactElement, useState } from 'react';
import { usePlace } from '../model/place.ts';
import { useAnswer } from '../model/query.ts';
import { footage } from '../model/studio.ts';
import type { Footage, ProfileInfo } from '../model/types.ts';
import { Loading, Problem } from '../parts/feedback.tsx';

function noteOn({ holdsPass, taughtFrom, labelled, played }: Footage): string {
  if (holdsPass) return 'holds the pass';
  if (taughtFrom) return 'taught from';
  return labelled ? 'labelled' : played ? 'a play' : 'no labels';
}

/** A list of the recordings of this profile's game, and those of them that are ticked. */
export function useRecordingChoice(
  tickedAtFirst: (one: Footage, isOpen: boolean, all: Footage[]) => boolean,
): [ReactElement, string[]] {
  const open = usePlace((place) => place.recording);
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const { data: offered = [], error, loading } = useAnswer(footage);
  const ticked = offered
    .filter((one) => ticks[one.path] ?? tickedAtFirst(one, one.path === open, offered))
    .map(({ path }) => path);
  const list = (
    <div className="choices">
      <Problem text={error} />
      {loading && offered.length === 0 && <Loading>Looking for this game's recordings</Loading>}
      {offered.map((one) => (
        <label key={one.path} className="check">
          <input
            type="checkbox"
            checked={ticked.includes(one.path)}
            onChange={({ target }) => setTicks({ ...ticks, [one.path]: target.checked })}
          />
          <span className="grow clip" title={one.path}>
            {one.path}
          </span>
          <span className="muted nowrap">{noteOn(one)}</span>
        </label>
      ))}
    </div>
  );
  return [list, ticked];
}

/** It has been set up to test the profile, which it no longer can once it has taught it. */
export const isForTesting = (one: Footage, all: Footage[], { isScript }: ProfileInfo): boolean =>
  one.holdsPass ||
  ((one.labelled || (isScript && one.played)) && !one.taughtFrom && all.some(({ taughtFrom }) => taughtFrom));

/** What is lost by teaching, or cutting a picture, from these recordings. */
export function costOfLearning(info: ProfileInfo, all: Footage[] = [], from: string[] = []): string | null {
  const spent = all.filter((one) => from.includes(one.path) && isForTesting(one, all, info)).map(({ path }) => path);
  const hasPass = info.whyNotActing === null;
  if (spent.length > 0)
    return `${spent.join(' and ')} will no longer count toward a pass${hasPass ? ', and this profile will lose its pass' : ''}.\nFootage that teaches a profile cannot also test it. Undo brings that back.`;
  return hasPass ? 'This profile will have to pass the gate again.\nUndo brings its pass back.' : null;
}

export function CostOfLearning({ info, from }: { info: ProfileInfo; from: string[] }): ReactElement {
  return <Problem tone="warn" text={costOfLearning(info, useAnswer(footage).data, from)} />;
}
