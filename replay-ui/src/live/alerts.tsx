import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatTime, inWords } from '../model/format.ts';
import { addressOf } from '../model/place.ts';
import type { RunSnapshot, Session } from '../model/types.ts';
import { Section } from '../parts/controls.tsx';

const SHOWN_LINES = 30;
const SHOWN_WARNINGS = 5;
const SHOWN_CHANGES = 8;

/** `alerts` are as they happen. Each gets its link a few seconds later, when its clip is on disk. */
export function Alerts({ incidents, alerts }: { incidents: Session['incidents']; alerts: string[] }): ReactElement {
  const clipped = incidents.map(({ text }) => text);
  const waiting = alerts.filter((text) => {
    const at = clipped.indexOf(text);
    return at < 0 || clipped.splice(at, 1).length === 0;
  });
  const rows = [...incidents, ...waiting.map((text) => ({ text, recording: '', ms: 0 }))].map((row, key) => ({
    ...row,
    key,
  }));
  return (
    <Section title="Alerts">
      {rows.length === 0 && <p className="muted">None.</p>}
      {rows.reverse().map(({ key, text, recording, ms }) => (
        <p key={key} className="alert">
          <TriangleAlert className="warn" />
          <span className="grow">{text}</span>
          {recording ? (
            <a href={addressOf({ view: 'replay', recording, ms })}>Open clip</a>
          ) : (
            <span className="muted nowrap">No clip yet</span>
          )}
        </p>
      ))}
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
              <span className="grow clip">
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
              <time>{new Date(epochMs).toTimeString().slice(0, 8)}</time>
              <span className="clip">
                <b>{kind === 'action' && mode === 'watching' ? `would ${name}` : name}</b> {text}
              </span>
            </p>
          ))}
      </div>
    </Section>
  );
}
