import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { useServerStatus } from '../model/server-status.ts';

/** A message's first line is its cause and the rest is the next step. Commands stand in backticks. */
export function Message({ text }: { text: string }): ReactElement {
  const [cause, ...steps] = text.split('\n');
  const withCode = (line: string): ReactNode[] =>
    line.split('`').map((part, at) => (at % 2 ? <code key={part}>{part}</code> : part));
  return (
    <div className="message">
      <p>{withCode(cause)}</p>
      {steps.length > 0 && <p className="muted">{withCode(steps.join(' '))}</p>}
    </div>
  );
}

export function Problem({ text, tone = 'bad' }: { text?: string | null; tone?: 'bad' | 'warn' }): ReactElement | null {
  if (!text) return null;
  return (
    <div className={`problem ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <CircleAlert />
      <Message text={text} />
    </div>
  );
}

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}): ReactElement {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** `task` names the server's work whose progress it shows, unless the page knows the share that is `done`. */
export function Loading({
  children,
  task = '',
  done,
}: {
  children: ReactNode;
  task?: string;
  done?: number;
}): ReactElement {
  const share = useServerStatus(({ progress }) => progress[task]) ?? done;
  return (
    <div className="loading" role="status">
      <span className="spinner" />
      {children}
      {share !== undefined && ` ${Math.round(share * 100)}%`}
    </div>
  );
}

/** Fills a view until what it shows has come, or says why that will not come. */
export function Pending({
  error,
  failure,
  children,
}: {
  error: string | undefined;
  failure: string;
  children: ReactNode;
}): ReactElement {
  if (!error)
    return (
      <div className="centre">
        <Loading>{children}</Loading>
      </div>
    );
  return (
    <div className="empty failed" role="alert">
      <CircleAlert />
      <h2>{failure}</h2>
      <Message text={error} />
    </div>
  );
}

export function Badge({
  tone = '',
  children,
  title,
}: {
  tone?: string;
  children: ReactNode;
  title?: string;
}): ReactElement {
  return (
    <span className={`badge ${tone}`} title={title}>
      {children}
    </span>
  );
}

export function Meter({ share, mark, tone = '' }: { share: number; mark?: number; tone?: string }): ReactElement {
  const percent = (value: number): string => `${Math.max(0, Math.min(1, value)) * 100}%`;
  return (
    <span className={`meter ${tone}`}>
      <span style={{ width: percent(share) }} />
      {mark !== undefined && <i style={{ left: percent(mark) }} />}
    </span>
  );
}

export function LossyBadge(): ReactElement {
  return (
    <Badge title="It is kept as lossy video, so its pixels are not exactly those that a live run sees">Not exact</Badge>
  );
}
