import type { ReactElement } from 'react';
import { formatTime } from '../model/format.ts';
import type { Session } from '../model/types.ts';
import { Section } from '../parts/controls.tsx';
import { ShowAll } from './whole-session.tsx';

/** As many as the server sends unless all are asked for. */
const FIRST_EVENTS = 200;

export function Events({ session }: { session: Session }): ReactElement {
  const rows = session.events.map((event, key) => ({ ...event, key }));
  return (
    <div className="card">
      <Section title="Latest events">
        {rows.length === 0 && <p className="muted">None.</p>}
        <div>
          {rows.map(({ key, ms, name, value, data }) => (
            <p key={key} className="line" title={data === undefined ? undefined : JSON.stringify(data)}>
              <time>{formatTime(ms, 1)}</time>
              <span className="clip" title={`${name} ${value}`}>
                <b>{name}</b> {value}
              </span>
            </p>
          ))}
        </div>
        {rows.length >= FIRST_EVENTS && <ShowAll session={session}>Show all events</ShowAll>}
      </Section>
    </div>
  );
}
