import { Check, X } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import { WriteScript } from '../calibrate/write-script.tsx';
import { formatBytes, formatDate, formatPercent, formatTime } from '../model/format.ts';
import { addressOf } from '../model/place.ts';
import { useCall } from '../model/query.ts';
import type { RecordingInfo } from '../model/types.ts';
import { Badge, Loading, Problem } from '../parts/feedback.tsx';

const SOURCES = { record: 'Recorded', import: 'Imported', live: 'Live run' };

interface Grading {
  mayGrade: boolean;
  onGraded(): void;
}

function Grade({
  info: { path, profile, labelled },
  mayGrade,
  onGraded,
}: Grading & { info: RecordingInfo }): ReactElement {
  const { data, error } = useCall('grade', mayGrade && profile ? { recording: path, profile } : null);
  useEffect(() => {
    if (data || error) onGraded();
  });
  if (!profile) return <span className="muted">No profile</span>;
  if (!labelled || data?.accuracy === null) return <span className="muted">No labels</span>;
  if (error)
    return (
      <Badge tone="warn" title={error}>
        Cannot be scored
      </Badge>
    );
  if (!data) return <Loading>Scoring</Loading>;
  return (
    <span className="row">
      <Badge tone={data.passed ? 'good' : 'bad'}>
        {data.passed ? <Check /> : <X />} {data.passed ? 'Passes' : 'Fails'} {formatPercent(data.accuracy)}
      </Badge>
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
        </p>
        {info.played && <WriteScript recording={info.path} />}
      </td>
      <td className="muted">{info.profile ?? '–'}</td>
      <td className="number">{formatTime(info.durationMs, 0)}</td>
      <td className="number">{info.frameCount.toLocaleString('en')}</td>
      <td className="number">{formatBytes(info.bytes)}</td>
      <td>
        <Grade info={info} {...grading} />
      </td>
    </tr>
  );
}
