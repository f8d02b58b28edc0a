import type { ReactElement } from 'react';
import { useEffect } from 'react';
import { call, type Output } from '../model/api.ts';
import { count, formatTime } from '../model/format.ts';
import { did, inTurn } from '../model/history.ts';
import { complain, tell } from '../model/notice.ts';
import { usePlace } from '../model/place.ts';
import { seekFrom } from '../model/playback.ts';
import { useAction } from '../model/query.ts';
import { refreshLabels } from '../model/studio.ts';
import type { ProfileInfo } from '../model/types.ts';
import { Loading, Problem } from '../parts/feedback.tsx';
import { ScriptFailure } from '../parts/script-failure.tsx';
import { STEPS } from './step.tsx';

export function ApproveStep({ info }: { info: ProfileInfo }): ReactElement {
  const recording = usePlace((place) => place.recording);
  const [{ data, error, loading }, start] = useAction<Output<'propose'> | null>();
  const approve = ({ rows, actions }: Output<'propose'>): Promise<void> =>
    start(async () => {
      const number = count(actions.length, 'action');
      await inTurn(async () => {
        const { removed, added } = await call('approve', { recording, rows });
        did(`the approval of ${number} in ${recording}`, { kind: 'labels', recording, removed: added, added: removed });
        tell(`Approved ${number}.`);
      }).catch(complain);
      refreshLabels();
      return null;
    });
  const isOpen = usePlace(({ step }) => step === STEPS.actions);
  const propose = (): Promise<void> => start(() => call('propose', { profile: info.path, recording }));
  useEffect(() => void (isOpen && !info.problem && propose()), [isOpen]);
  const fresh = data?.failure ? [] : (data?.actions.filter(({ isNew }) => isNew) ?? []);
  const canApprove = data && !data.failure && !data.isPlay;
  const same = (data?.actions.length ?? 0) - fresh.length;
  return (
    <>
      <p className="muted">
        If this is how the bot should play here, approve it. The gate then fails when it plays otherwise.
      </p>
      <div className="row">
        <button type="button" disabled={loading} onClick={propose}>
          Show what it does
        </button>
        {canApprove && (
          <button type="button" className="primary" onClick={() => approve(data)}>
            Approve {count(data.actions.length, 'action')}
          </button>
        )}
        {loading && <Loading>Replaying</Loading>}
      </div>
      <Problem text={error} />
      <Problem tone="warn" text={data?.warnings.join('\n')} />
      {data?.failure && <ScriptFailure failure={data.failure} picture={data.pictures[0]} />}
      {data?.isPlay && !data.failure && (
        <p className="good">The script does what the person did. A play needs no approval.</p>
      )}
      {canApprove && same > 0 && <p className="muted">{count(same, 'action')} stay as they are labelled.</p>}
      {canApprove && data.actions.length === 0 && (
        <p className="muted">It does nothing here. A pass needs a recording in which it acts.</p>
      )}
      {canApprove && data.dropped.length > 0 && (
        <p className="muted">This drops {count(data.dropped.length, 'earlier approval')}.</p>
      )}
      <div className="action-pictures">
        {fresh.map(({ ms, text }, at) => (
          <button key={`${ms} ${text}`} type="button" title={text} onClick={() => seekFrom(ms)}>
            <img src={data?.pictures[at]} alt="" />
            <span className="clip" title={text}>
              <time>{formatTime(ms, 1)}</time> {text}
            </span>
          </button>
        ))}
      </div>
    </>
  );
}
