import { type ReactElement, useEffect } from 'react';
import { WriteScript } from '../calibrate/write-script.tsx';
import { formatBytes, formatDate, formatTime } from '../model/format.ts';
import { addressOf } from '../model/place.ts';
import { useCall } from '../model/query.ts';
import type { RecordingInfo } from '../model/types.ts';
import { Badge, Loading, LossyBadge, Problem } from '../parts/feedback.tsx';
import { Verdict } from '../parts/verdict.tsx';
import { ManageButtons } from './manage.tsx';

const SOURCES = { record: 'Recorded', import: 'Imported', live: 'Live run' };

interface Grading {
  mayGrade: boolean;
  onGraded(): void;
}

/** A live run is verified even if it has no labels. */
export const isGradable = ({ profile, labelled, played, source }: RecordingInfo): boolean =>
  profile !== null && (labelled || played || source === 'live');

function Grade({ info, mayGrade, onGraded }: Grading & { info: RecordingInfo }): ReactElement {
  const { path, profile, stamp } = info;
  const asked = mayGrade && profile && isGradable(info) ? { recording: path, profile } : null;
  const { data, error } = useCall('grade', asked, { subject: stamp, version: stamp });
  useEffect(() => {
    if (data || error) onGraded();
  });
  if (!profile) return <span className="muted">No profile</span>;
  if (!isGradable(info)) return <span className="muted">No labels</span>;
  if (error)
    return (
      <Badge tone="warn" title={error}>
        Cannot be scored
      </Badge>
    );
  if (!data) return <Loading>Scoring</Loading>;
  return (
    <span className="row wrap">
      {data.accuracy === null ? (
        <span className="muted">No labels</span>
      ) : (
        <Verdict passed={data.passed} accuracy={data.accuracy} errors={data.errors} />
      )}
      {data.verifyFailure && (
        <Badge tone="bad" title={data.verifyFailure}>
          Does not repeat
        </Badge>
      )}
      {data.taughtFrom && (
        <Badge title="The profile was taught from this, so it does not count toward a pass">Taught from</Badge>
      )}
    </span>
  );
}

export function RecordingRow({
  info,
  ...grading
}: Grading & { info: RecordingInfo | { path: string; problem: string } }): ReactElement {
  const thumbnail = useCall('thumbnail', 'problem' in info ? null : { recording: info.path }).data;
  const picture = <td className="thumbnail">{thumbnail ? <img src={thumbnail} alt="" /> : <span />}</td>;
  if ('problem' in info) {
    return (
      <tr>
        {picture}
        <td colSpan={6}>
          <Problem text={info.problem} tone="warn" />
        </td>
        <td>
          <ManageButtons path={info.path} />
        </td>
      </tr>
    );
  }
  return (
    <tr className="linked">
      {picture}
      <td>
        <a href={addressOf({ view: 'replay', recording: info.path })}>{info.path}</a>
        <p className="muted">
          {SOURCES[info.source]} {formatDate(info.madeEpochMs)} · {info.size.width}×{info.size.height}{' '}
          {info.loss && (
            <Badge tone="warn" title={info.loss}>
              Cut short
            </Badge>
          )}
          {info.isLossy && <LossyBadge />}
        </p>
        {info.played && <WriteScript recording={info.path} />}
      </td>
      <td className="muted wide">{info.profile ?? '–'}</td>
      <td className="number">{formatTime(info.durationMs, 0)}</td>
      <td className="number wide">{info.frameCount.toLocaleString('en')}</td>
      <td className="number wide">{formatBytes(info.bytes)}</td>
      <td>
        <Grade info={info} {...grading} />
      </td>
      <td>
        <ManageButtons path={info.path} />
      </td>
    </tr>
  );
}
