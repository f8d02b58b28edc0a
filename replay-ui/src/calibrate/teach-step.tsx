import type { ReactElement } from 'react';
import { call } from '../model/api.ts';
import { beforeUndo, did } from '../model/history.ts';
import { useAction } from '../model/query.ts';
import { refresh } from '../model/studio.ts';
import type { ProfileInfo, TeachSummary } from '../model/types.ts';
import { Loading, Problem } from '../parts/feedback.tsx';
import { CostOfLearning, isForTesting, useRecordingChoice } from './recording-choice.tsx';

function LessonReport({ lesson: { rows, notes, failures, contactSheet } }: { lesson: TeachSummary }): ReactElement {
  return (
    <>
      <Problem text={failures.join('\n')} />
      <table className="figures">
        <thead>
          <tr>
            <th>Taught</th>
            <th className="number">Crops</th>
            <th className="number">Read back</th>
          </tr>
        </thead>
        <tbody>
          {rows.slice(1).map((row) => (
            <tr key={row[0]}>
              <td>{row[0]}</td>
              <td className="number">{row[1]}</td>
              <td className="number">{row.at(-1)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {[...new Set(notes)].map((note) => (
        <p key={note} className="muted">
          {note}
        </p>
      ))}
      {contactSheet && (
        <img
          className="contact-sheet"
          src={contactSheet}
          alt="The crops that were learned from, each over its number"
        />
      )}
    </>
  );
}

export function TeachStep({ info }: { info: ProfileInfo }): ReactElement {
  const [choices, recordings] = useRecordingChoice((one, isOpen, all) =>
    // The one on show comes first.
    isForTesting(all[0], all, info) ? one.taughtFrom : isOpen,
  );
  const [{ data, error, loading }, start] = useAction<TeachSummary>([info.stamp, recordings]);
  const teach = (fromCountdown: boolean, auto = false): Promise<void> =>
    start(async () => {
      const lesson = await beforeUndo(
        call('teach', { profile: info.path, recordings, fromCountdown, auto }).finally(refresh),
      );
      did(`the teaching from ${recordings.join(' and ')}`, { kind: 'files', change: lesson.change });
      return lesson;
    });
  const disabled = loading || recordings.length === 0;
  return (
    <>
      <p className="muted">About 45 seconds is enough. The first two ways need no labels.</p>
      {choices}
      <CostOfLearning info={info} from={recordings} />
      <div className="row wrap">
        <button type="button" className="primary" disabled={disabled} onClick={() => teach(false, true)}>
          By reading
        </button>
        <button type="button" disabled={disabled} onClick={() => teach(true)}>
          From the countdown
        </button>
        <button type="button" disabled={disabled} onClick={() => teach(false)}>
          From labels
        </button>
      </div>
      {loading && <Loading>Learning the digits</Loading>}
      <Problem text={error} />
      {data && <LessonReport lesson={data} />}
    </>
  );
}
