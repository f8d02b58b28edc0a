import type { ReactElement } from 'react';
import { call } from '../model/api.ts';
import { freeName } from '../model/format.ts';
import { go } from '../model/place.ts';
import { useAction, useAnswer } from '../model/query.ts';
import { profile as currentProfile, workspace } from '../model/studio.ts';
import { Dialog, submitted } from '../parts/controls.tsx';
import { Problem } from '../parts/feedback.tsx';
import { KeptCheck, PageFields, pageChoiceOf } from '../parts/page-fields.tsx';

export function RecordDialog({ onClose }: { onClose(): void }): ReactElement {
  const { recordings = [], profiles = [] } = useAnswer(workspace).data ?? {};
  const [{ error, loading }, start] = useAction();
  const record = submitted((fields) =>
    start(async () => {
      await call('record', {
        ...pageChoiceOf(fields),
        out: fields.out ?? '',
        profile: fields.profile,
        compact: fields.compact !== undefined,
      });
      go({ view: 'live' });
    }),
  );
  const name = freeName(
    'recordings/take',
    recordings.map(({ path }) => path),
  );
  return (
    <Dialog title="Record a game" onClose={onClose}>
      <form className="form" onSubmit={record}>
        <PageFields form="record" placeholder="https://…, or the profile's own" />
        <label>
          Save as
          <input name="out" required defaultValue={name} />
        </label>
        <label>
          Profile
          <select name="profile" defaultValue={currentProfile.data?.path}>
            <option value="">None yet</option>
            {profiles.map((path) => (
              <option key={path}>{path}</option>
            ))}
          </select>
        </label>
        <KeptCheck form="record" name="compact">
          Keep it small, as lossy video whose pixels are not exact
        </KeptCheck>
        <Problem text={error} />
        <button type="submit" className="primary" disabled={loading}>
          Start recording
        </button>
      </form>
    </Dialog>
  );
}
