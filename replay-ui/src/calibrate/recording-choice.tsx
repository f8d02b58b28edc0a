import { type ReactElement, useState } from 'react';
import { usePlace } from '../model/place.ts';
import { useAnswer } from '../model/query.ts';
import { labelSheet, recording, workspace } from '../model/studio.ts';
import type { RecordingInfo } from '../model/types.ts';

/** A list of the recordings that a profile could use, and those of them that are ticked. */
export function useRecordingChoice(
  profile: string,
  tickedAtFirst: (info: RecordingInfo, isOpen: boolean) => boolean,
): [ReactElement, string[]] {
  const open = usePlace((place) => place.recording);
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const listed = useAnswer(workspace).data?.recordings ?? [];
  const labelled = Boolean(useAnswer(labelSheet).data?.labels.length);
  const current = useAnswer(recording).data;
  const others = listed.flatMap((info) =>
    'problem' in info || info.path === open || (info.profile ?? profile) !== profile ? [] : info,
  );
  const offered = current ? [{ ...current, labelled }, ...others] : others;
  const ticked = offered
    .filter((info) => ticks[info.path] ?? tickedAtFirst(info, info.path === open))
    .map(({ path }) => path);
  const list = (
    <div className="choices">
      {offered.map(({ path, labelled, played }) => (
        <label key={path} className="check">
          <input
            type="checkbox"
            checked={ticked.includes(path)}
            onChange={({ target }) => setTicks({ ...ticks, [path]: target.checked })}
          />
          <span className="grow clip">{path}</span>
          <span className="muted nowrap">{labelled ? 'labelled' : played ? 'a play' : 'no labels'}</span>
        </label>
      ))}
    </div>
  );
  return [list, ticked];
}
