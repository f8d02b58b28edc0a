import type { ReactElement } from 'react';
import { useEffect } from 'react';
import { call, type Output } from '../model/api.ts';
import { count, formatTime } from '../model/format.ts';
import { complain, tell } from '../model/notice.ts';
import { usePlace } from '../model/place.ts';
import { seekFrom } from '../model/playback.ts';
import { useAction } from '../model/query.ts';
import { refreshLabels } from '../model/studio.ts';
import type { ProfileInfo } from '../model/types.ts';
import { Loading, Problem } from '../parts/feedback.tsx';
import { STEPS } from './step.tsx';

export function ApproveStep({ info }: { info: ProfileInfo }): ReactElement {
  const recording = usePlace((place) => place.recording);
  const [{ data, error, loading }, start] = useAction<Output<'propose'> | null>();
  const approve = ({ rows, actions }: Output<'propose'>): Promise<void> =>
    start(async () => {
      await call('approve', { recording, rows }).then(
        () => tell(`Approved ${count(actions.length, 'action')}.`),
        complain,
      );
      refreshLabels();
      return null;
    });
  const isOpen = usePlace(({ step }) => step === STEPS.actions);
  const propose = (): Promise<void> => start(() => call('propose', { profile: info.path, recording }));
  useEffect(() => void (isOpen && !info.problem && propose()), [isOpen]);
  const rows = data?.actions.map((action, key) => ({ ...action, key })) ?? [];
  return (
    <>
      <p className="muted">
        If this is how the bot should play here, approve it. The gate then fails when it plays otherwise.
      </p>
      <div className="row">
        <button type="button" disabled={loading} onClick={propose}>
          Show what it does
        </button>
        {data && (
          <button type="button" className="primary" onClick={() => approve(data)}>
            Approve {count(rows.length, 'action')}
          </button>
        )}
        {loading && <Loading>Replaying</Loading>}
      </div>
      <Problem text={error} />
      <Problem tone="warn" text={data?.warnings.join('\n')} />
      {data && rows.length === 0 && (
        <p className="muted">It does nothing here. A pass needs a recording in which it acts.</p>
      )}
      {data && data.dropped.length > 0 && (
        <p className="muted">This drops {count(data.dropped.length, 'earlier approval')}.</p>
      )}
      <div>
        {rows.map(({ key, ms, text }) => (
          <button key={key} type="button" className="line action" onClick={() => seekFrom(ms)}>
            <time>{formatTime(ms, 1)}</time>
            <span className="clip">{text}</span>
          </button>
        ))}
      </div>
    </>
  );
}
