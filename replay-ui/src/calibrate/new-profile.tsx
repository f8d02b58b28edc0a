import type { ReactElement } from 'react';
import { call } from '../model/api.ts';
import { freeName } from '../model/format.ts';
import { beforeUndo, did } from '../model/history.ts';
import { go, usePlace } from '../model/place.ts';
import { useAction, useAnswer } from '../model/query.ts';
import { recording, refresh, workspace } from '../model/studio.ts';
import { Section, submitted } from '../parts/controls.tsx';
import { Problem } from '../parts/feedback.tsx';
import { WriteScript } from './write-script.tsx';

export function NewProfile(): ReactElement {
  const { bots = [], profiles = [] } = useAnswer(workspace).data ?? {};
  const info = useAnswer(recording).data;
  const [{ error, loading }, start] = useAction();
  const create = submitted(({ profile = '', bot = '' }) =>
    start(async () => {
      const { change } = await beforeUndo(
        call('createProfile', { profile, bot, recording: usePlace.getState().recording }),
      );
      did(`the making of ${profile}`, { kind: 'files', change, made: profile });
      go({ view: 'calibrate', profile, field: '' });
      refresh();
    }),
  );
  const name = freeName('profiles/game', profiles);
  return (
    <Section title="Make a profile">
      <p className="muted">
        A profile holds all that a bot knows about one game. Make one from this recording, or choose one above the
        picture.
      </p>
      <form className="form" onSubmit={create}>
        <label>
          Bot
          <select name="bot">
            {bots.map((bot) => (
              <option key={bot}>{bot}</option>
            ))}
          </select>
        </label>
        <label>
          Folder
          <input key={name} name="profile" required defaultValue={name} />
        </label>
        <Problem text={error} />
        <button type="submit" className="primary" disabled={loading}>
          Make the profile
        </button>
      </form>
      {info?.played && <WriteScript recording={info.path} />}
    </Section>
  );
}
