import { TriangleAlert, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { type AlertGroup, type Clip, groupAlerts, type Trouble } from '../model/alerts.ts';
import { formatClock, formatTime, inWords } from '../model/format.ts';
import { useKept } from '../model/kept.ts';
import { addressOf } from '../model/place.ts';
import type { RunSnapshot } from '../model/types.ts';
import { IconButton, Section } from '../parts/controls.tsx';

const SHOWN_LINES = 30;
const SHOWN_WARNINGS = 5;
const SHOWN_CHANGES = 8;

interface Props {
  session: string;
  incidents: Clip[];
  /** Of a run that is going. */
  troubles?: Trouble[];
}

const addressOfClip = ({ recording, ms }: Clip): string => addressOf({ view: 'replay', recording, ms });

function Alert({ group, onDismiss }: { group: AlertGroup; onDismiss?(): void }): ReactElement {
  const { text, epochMs, count, clips, others } = group;
  return (
    <div className="alert">
      <TriangleAlert className="warn" />
      <div className="grow">
        <p>{text}</p>
        <p className="muted">
          {epochMs !== undefined && <time>{formatClock(epochMs)}</time>}{' '}
          {clips.length > 0 && <a href={addressOfClip(clips[0])}>Open clip</a>}
        </p>
        {count > 1 && (
          <details>
            <summary className="muted">{count} times</summary>
            {others.map((other) => (
              <p key={other}>{other}</p>
            ))}
            {clips.map((clip) => (
              <p key={`${addressOfClip(clip)} ${clip.text}`}>
                <a href={addressOfClip(clip)}>Clip{clip.epochMs !== undefined && ` at ${formatClock(clip.epochMs)}`}</a>{' '}
                {clip.text !== text && clip.text}
              </p>
            ))}
          </details>
        )}
      </div>
      {onDismiss && <IconButton icon={X} label="Dismiss this alert" onClick={onDismiss} />}
    </div>
  );
}

export function Alerts({ session, incidents, troubles }: Props): ReactElement {
  const [dismissed, setDismissed] = useKept<Record<string, number>>(`dismissed in ${session}`, {});
  const groups = groupAlerts(incidents, troubles);
  const past = troubles ? groups.filter(({ key, count, isOver }) => isOver || dismissed[key] >= count) : [];
  const dismiss = ({ key, count }: AlertGroup): void => setDismissed({ ...dismissed, [key]: count });
  return (
    <Section title="Alerts">
      {groups.length === past.length && <p className="muted">None.</p>}
      {groups.map(
        (group) =>
          past.includes(group) || (
            <Alert key={group.key} group={group} onDismiss={troubles && (() => dismiss(group))} />
          ),
      )}
      {past.length > 0 && (
        <details>
          <summary className="muted">{past.length} over or dismissed</summary>
          <div className="stack">
            {past.map((group) => (
              <Alert key={group.key} group={group} />
            ))}
          </div>
        </details>
      )}
    </Section>
  );
}

export function Warnings({ warnings }: Pick<RunSnapshot, 'warnings'>): ReactElement {
  return (
    <Section title="Warnings">
      {warnings.length === 0 && <p className="muted">None.</p>}
      {warnings
        .slice(-SHOWN_WARNINGS)
        .reverse()
        .map(({ ms, text }) => (
          <p key={`${ms} ${text}`} className="alert">
            <TriangleAlert className="warn" />
            <span className="grow">{text}</span>
            <time className="muted nowrap">{formatTime(ms, 0)}</time>
          </p>
        ))}
    </Section>
  );
}

/** Newest first, each with how long it held. */
export function StateHistory({ run: { changes, elapsedMs } }: { run: RunSnapshot }): ReactElement {
  const rows = changes.map((change, at) => ({ ...change, heldMs: (changes[at + 1]?.ms ?? elapsedMs) - change.ms }));
  return (
    <Section title="State history">
      {rows.length === 0 && <p className="muted">No change yet.</p>}
      <div>
        {rows
          .slice(-SHOWN_CHANGES)
          .reverse()
          .map(({ ms, to, heldMs, confidence, trigger }) => (
            <p key={`${ms} ${to}`} className="line">
              <time>{formatTime(ms, 0)}</time>
              <span className="grow clip" title={inWords(to)}>
                <b>{inWords(to)}</b>{' '}
                <span className="muted">
                  {trigger
                    ? trigger !== 'tick' && inWords(trigger).toLowerCase()
                    : !!confidence && confidence.toFixed(2)}
                </span>
              </span>
              <span className="muted">{(heldMs / 1000).toFixed(1)} s</span>
            </p>
          ))}
      </div>
    </Section>
  );
}

export function Log({ run: { log, mode } }: { run: RunSnapshot }): ReactElement {
  return (
    <Section title="Log">
      <div>
        {log
          .slice(-SHOWN_LINES)
          .reverse()
          .map(({ id, epochMs, kind, name, text }) => (
            <p key={id} className={`line ${kind}`} title={text}>
              <time>{formatClock(epochMs)}</time>
              <span className="clip">
                <b>{kind === 'action' && mode === 'watching' ? `would ${name}` : name}</b> {text}
              </span>
            </p>
          ))}
      </div>
    </Section>
  );
}
