import { TriangleAlert, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatClock, formatTime, inWords } from '../model/format.ts';
import { useKept } from '../model/kept.ts';
import { addressOf } from '../model/place.ts';
import type { RunSnapshot, Session } from '../model/types.ts';
import { IconButton, Section } from '../parts/controls.tsx';

const SHOWN_LINES = 30;
const SHOWN_WARNINGS = 5;
const SHOWN_CHANGES = 8;

interface Props {
  session: string;
  incidents: Session['incidents'];
  /** Of a run that is going. Each gets its link a few seconds later, when its clip is on disk. */
  troubles?: RunSnapshot['health']['troubles'];
}

interface Row {
  text: string;
  epochMs?: number;
  count: number;
  isOver: boolean;
  clip?: Session['incidents'][number];
}

/** One for each wording, newest first. */
function rowsOf({ incidents, troubles = [] }: Props): Row[] {
  const rows = new Map<string, Row>();
  for (const clip of incidents) {
    const { text, epochMs } = clip;
    rows.set(text, { text, epochMs, count: (rows.get(text)?.count ?? 0) + 1, isOver: false, clip });
  }
  for (const trouble of troubles) rows.set(trouble.text, { ...trouble, clip: rows.get(trouble.text)?.clip });
  return [...rows.values()].sort((a, b) => (b.epochMs ?? 0) - (a.epochMs ?? 0));
}

function Alert({ row: { text, epochMs, count, clip }, onDismiss }: { row: Row; onDismiss?(): void }): ReactElement {
  return (
    <div className="alert">
      <TriangleAlert className="warn" />
      <div className="grow">
        <p>{text}</p>
        <p className="muted">
          {epochMs !== undefined && <time>{formatClock(epochMs)}</time>} {count > 1 && `· ${count} times `}
          {clip && <a href={addressOf({ view: 'replay', recording: clip.recording, ms: clip.ms })}>Open clip</a>}
        </p>
      </div>
      {onDismiss && <IconButton icon={X} label="Dismiss this alert" onClick={onDismiss} />}
    </div>
  );
}

export function Alerts(props: Props): ReactElement {
  const [dismissed, setDismissed] = useKept<Record<string, number>>(`dismissed in ${props.session}`, {});
  const rows = rowsOf(props);
  const past = props.troubles ? rows.filter(({ text, count, isOver }) => isOver || dismissed[text] >= count) : [];
  const dismiss = ({ text, count }: Row): void => setDismissed({ ...dismissed, [text]: count });
  return (
    <Section title="Alerts">
      {rows.length === past.length && <p className="muted">None.</p>}
      {rows.map(
        (row) =>
          past.includes(row) || <Alert key={row.text} row={row} onDismiss={props.troubles && (() => dismiss(row))} />,
      )}
      {past.length > 0 && (
        <details>
          <summary className="muted">{past.length} over or dismissed</summary>
          <div className="stack">
            {past.map((row) => (
              <Alert key={row.text} row={row} />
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
