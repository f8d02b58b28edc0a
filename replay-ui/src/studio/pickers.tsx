import type { ReactElement } from 'react';
import { nameProfile } from '../model/library.ts';
import { go, usePlace } from '../model/place.ts';
import { useAnswer } from '../model/query.ts';
import { workspace } from '../model/studio.ts';
import type { RecordingInfo } from '../model/types.ts';
import { Badge, LossyBadge } from '../parts/feedback.tsx';

function optionsOf(paths: string[]): ReactElement[] {
  return [...new Set(paths)].filter(Boolean).map((path) => <option key={path}>{path}</option>);
}

export function Pickers({ info }: { info: RecordingInfo }): ReactElement {
  const { recordings = [], profiles = [] } = useAnswer(workspace).data ?? {};
  const chosen = usePlace((place) => place.profile) || info.profile || '';
  return (
    <>
      <select
        aria-label="Recording"
        value={info.path}
        onChange={({ target }) => go({ recording: target.value, profile: '', ms: 0, field: '' })}
      >
        {optionsOf([...recordings.map(({ path }) => path), info.path])}
      </select>
      <span className="muted">with</span>
      <select aria-label="Profile" value={chosen} onChange={({ target }) => go({ profile: target.value, field: '' })}>
        {!info.profile && <option value="">no profile</option>}
        {optionsOf([...profiles, chosen])}
      </select>
      {chosen && chosen !== info.profile && (
        <button
          type="button"
          title="Write it into the recording, so that bot replay uses it too"
          onClick={() => nameProfile(info.path, chosen)}
        >
          Keep this profile
        </button>
      )}
      {info.isLossy && <LossyBadge />}
      {info.loss && (
        <Badge tone="warn" title={info.loss}>
          Cut short
        </Badge>
      )}
    </>
  );
}
