import type { ReactElement } from 'react';
import { call } from '../model/api.ts';
import { count, formatTime } from '../model/format.ts';
import { chooseBotToRun } from '../model/live.ts';
import { addressOf, go } from '../model/place.ts';
import { useAction, useAnswer } from '../model/query.ts';
import { labelSheet, refresh, workspace } from '../model/studio.ts';
import type { ProfileInfo, ShownReport } from '../model/types.ts';
import { Loading, Problem } from '../parts/feedback.tsx';
import { ScriptFailure } from '../parts/script-failure.tsx';
import { Verdict } from '../parts/verdict.tsx';
import { useRecordingChoice } from './recording-choice.tsx';

function Result({ report }: { report: ShownReport['recordings'][number] }): ReactElement {
  const { recording, profile, score, script, picture, failures, hints, warnings, taughtFrom, errors } = report;
  return (
    <div className="card stack padded">
      <div className="row wrap">
        <b className="spread">{recording}</b>
        {score && <Verdict passed={failures.length === 0} accuracy={score.accuracy} errors={errors} />}
      </div>
      {taughtFrom && <p className="muted">The profile was taught from this, so it does not count toward a pass.</p>}
      {script?.by && (
        <p>
          It made {script.made} of {count(script.steps, 'step')}.
        </p>
      )}
      {score && script?.failure && (
        <ScriptFailure failure={script.failure} picture={picture} place={{ recording, profile }} />
      )}
      {[...failures.filter((text) => text !== script?.failure?.message), ...hints, ...warnings].map((text) => (
        <p key={text}>{text}</p>
      ))}
      {score?.mistakes.map(({ ms, field, expected, seen }) => (
        <a key={`${ms} ${field}`} href={addressOf({ view: 'replay', recording, profile, ms, field })}>
          {formatTime(ms, 1)} {field}: labelled {expected ?? 'none'}, saw {seen ?? 'nothing'}
        </a>
      ))}
    </div>
  );
}

export function GateStep({ info }: { info: ProfileInfo }): ReactElement {
  const [choices, recordings] = useRecordingChoice(
    ({ labelled, played, profile, taughtFrom }, isOpen) =>
      !taughtFrom && (labelled || (played && info.isScript)) && (isOpen || profile !== null),
  );
  const revision = useAnswer(labelSheet).data?.revision;
  const [{ data: answer, error, loading }, start] = useAction<{ report: ShownReport; stamp: string }>([
    info.stamp,
    revision,
    recordings,
  ]);
  const listed = useAnswer(workspace).data;
  const stampOf = (scored: string[], all = listed): string =>
    JSON.stringify([
      info.stamp,
      all?.recordings.map((one) => scored.includes(one.path) && 'stamp' in one && one.stamp).filter(Boolean),
    ]);
  const run = (): Promise<void> =>
    start(async () => {
      const stamp = stampOf(recordings, await call('workspace', {}));
      const report = await call('gate', { profile: info.path, recordings }).finally(refresh);
      if (report.passes[0].mayAct) chooseBotToRun(info.path);
      return { stamp, report };
    });
  const isStale = answer && answer.stamp !== stampOf(answer.report.recordings.map(({ recording }) => recording));
  const data = isStale ? undefined : answer?.report;
  const reason = info.whyNotActing;
  const goLive = (): void => {
    chooseBotToRun(info.path);
    go({ view: 'live' });
  };
  return (
    <>
      <p className="muted">
        {info.isScript
          ? 'To act, a script must do what you did in a play, or repeat an approved run of its own.'
          : 'To act, a profile must score 99% on labelled recordings that it was not taught from.'}
      </p>
      {choices}
      <div className="row">
        <button
          type="button"
          className={reason ? 'primary' : ''}
          disabled={loading || recordings.length === 0}
          onClick={run}
        >
          Run the gate
        </button>
        {!reason && (
          <button type="button" className="primary" onClick={goLive}>
            Go live
          </button>
        )}
        {loading && <Loading task="gate">Replaying</Loading>}
      </div>
      <Problem text={error} />
      {reason ? (
        <Problem tone="warn" text={`This profile may not act: ${data?.passes[0]?.reason ?? reason}.`} />
      ) : (
        <p className="good">This profile has its pass, and may act.</p>
      )}
      {isStale && (
        <p className="muted">The last result is out of date, as the profile or the labels have changed since.</p>
      )}
      {data?.recordings.map((report) => (
        <Result key={report.recording} report={report} />
      ))}
    </>
  );
}
