import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { addressOf } from '../model/place.ts';
import type { RunSnapshot, Session } from '../model/types.ts';
import { Section } from '../parts/controls.tsx';

const SHOWN_LINES = 30;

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
