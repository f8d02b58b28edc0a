import { Eye, MousePointerClick, Radio } from 'lucide-react';
import type { ReactElement } from 'react';
import { call } from '../model/api.ts';
import { valueAt } from '../model/boxes.ts';
import { freeName } from '../model/format.ts';
import { useKept } from '../model/kept.ts';
import { BOT_TO_RUN } from '../model/live.ts';
import { addressOf, go } from '../model/place.ts';
import { useAction, useAnswer, useCall } from '../model/query.ts';
import { profile as openProfile, workspace } from '../model/studio.ts';
import type { RunSnapshot } from '../model/types.ts';
import { submitted } from '../parts/controls.tsx';
import { Empty, Message, Pending, Problem } from '../parts/feedback.tsx';
import { KeptCheck, PageFields, pageChoiceOf } from '../parts/page-fields.tsx';

function LastRun({ run: { ending, recording, session, recorded, mode } }: { run: RunSnapshot }): ReactElement {
  const text =
    mode === 'recording' && recorded && !ending?.failed ? `${recording} is saved.` : `Stopped: ${ending?.reason}`;
  return (
    <section className="card padded stack" aria-label="Last run">
      {ending?.failed ? <Problem text={ending.reason} /> : <Message text={text} />}
      {(session ?? recorded) && (
        <div className="row">
          {recording && (
            <a className="button primary" href={addressOf({ view: 'replay', recording })}>
              Open the recording
            </a>
          )}
          {session && (
            <a className="button" href={addressOf({ view: 'sessions', session })}>
              Open the session
            </a>
          )}
        </div>
      )}
    </section>
  );
}

function Form({
  profiles,
  recordings,
  last,
}: {
  profiles: string[];
  recordings: string[];
  last?: string;
}): ReactElement {
  const [chosen, setProfile] = useKept(BOT_TO_RUN, '');
  const profile = [chosen, last, openProfile.data?.path].find((path) => path && profiles.includes(path)) ?? profiles[0];
  const info = useCall('profile', { profile });
  const [{ error, loading }, start] = useAction([profile, info.data?.stamp]);
  const begin = submitted((fields) =>
    start(() =>
      call('live', {
        ...pageChoiceOf(fields),
        profile,
        act: fields.mode === 'act',
        record: fields.keep && freeName('recordings/run', recordings),
      }),
    ),
  );
  const unusable = info.error ?? info.data?.problem;
  const refusal = info.data?.whyNotActing;
  const disabled = loading || !info.data || Boolean(unusable);
  return (
    <form className="card padded form" onSubmit={begin}>
      <h2 className="title">Run a bot</h2>
      <label>
        Profile
        <select value={profile} onChange={({ target }) => setProfile(target.value)}>
          {profiles.map((path) => (
            <option key={path}>{path}</option>
          ))}
        </select>
      </label>
      {/* An address that was typed for one game must not be given to another's bot. */}
      <PageFields
        form={`live ${profile}`}
        placeholder={String(valueAt(info.data?.content, ['page', 'url']) ?? 'https://…')}
      />
      <KeptCheck form="live" name="keep">
        Keep the whole run as a recording
      </KeptCheck>
      <Problem text={error ?? unusable} />
      {refusal && !unusable && (
        <Problem tone="warn" text={`This profile may only watch: ${refusal}.\nRun the gate under Calibrate.`} />
      )}
      <div className="row">
        <button type="submit" name="mode" value="watch" className="primary" disabled={disabled}>
          <Eye /> Start watching
        </button>
        <button type="submit" name="mode" value="act" className="danger" disabled={disabled || Boolean(refusal)}>
          <MousePointerClick /> Start acting
        </button>
      </div>
    </form>
  );
}

export function StartForm({ last }: { last: RunSnapshot | null }): ReactElement {
  const { data, error } = useAnswer(workspace);
  if (!data && !last)
    return (
      <Pending error={error} failure="The profiles cannot be listed">
        Looking for profiles
      </Pending>
    );
  if (data?.profiles.length === 0 && !last) {
    return (
      <Empty icon={Radio} title="No profile to run yet">
        <p>A bot needs a profile of its game, and that is made from a recording.</p>
        <button type="button" className="primary" onClick={() => go({ view: 'recordings' })}>
          Go to the recordings
        </button>
      </Empty>
    );
  }
  return (
    <div className="page">
      <div className="column narrow">
        {last && <LastRun run={last} />}
        <Problem text={error} />
        {data && data.profiles.length > 0 && (
          <Form profiles={data.profiles} recordings={data.recordings.map(({ path }) => path)} last={last?.profile} />
        )}
      </div>
    </div>
  );
}
