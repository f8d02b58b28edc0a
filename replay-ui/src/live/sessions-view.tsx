import { History as HistoryIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { panelsOf } from '../kits/registry.ts';
import { formatDate, formatTime, inWords } from '../model/format.ts';
import { addressOf, go, usePlace } from '../model/place.ts';
import { useCall } from '../model/query.ts';
import { Facts, Section } from '../parts/controls.tsx';
import { Badge, Empty, Pending } from '../parts/feedback.tsx';
import { Alerts } from './alerts.tsx';
import { Events } from './events.tsx';

function SessionDetail({ path }: { path: string }): ReactElement {
  const { data, error } = useCall('session', { session: path });
  if (!data)
    return (
      <Pending error={error} failure="The session cannot be read">
        Reading the session
      </Pending>
    );
  const { name, config, incidents, flights, events, metrics } = data;
  const { SessionMain, SessionSide } = panelsOf(config?.settings.bot);
  const length =
    config?.session_end && formatTime(Date.parse(config.session_end) - Date.parse(config.session_start), 0);
  return (
    <div className="dashboard">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no control to scroll it by. */}
      <section className="page stack" aria-label="The session" tabIndex={0}>
        <div className="card">
          <Section title={name}>
            <Facts
              facts={[
                ['Bot', config?.settings.bot],
                ['Profile', config?.profile],
                ['Length', length],
                ['Stopped because', config?.stop_reason ?? 'it is still going, or was killed'],
              ]}
            />
          </Section>
        </div>
        {SessionMain && <SessionMain session={data} />}
        {Object.keys(metrics).length > 0 && (
          <div className="card">
            <Section title="Counts">
              <Facts
                facts={Object.entries(metrics).map(([name, value]) => [
                  inWords(name),
                  <strong key={name}>{value}</strong>,
                ])}
              />
            </Section>
          </div>
        )}
        {(events.length > 0 || !SessionMain) && <Events events={events} />}
      </section>
      <aside className="side" aria-label="Details">
        {SessionSide && <SessionSide session={data} />}
        <Alerts incidents={incidents} alerts={[]} />
        <Section title="Flight recorder">
          {flights.length === 0 && <p className="muted">Its clips have made way for newer ones.</p>}
          <div className="row wrap">
            {flights.map((recording) => (
              <a key={recording} className="button" href={addressOf({ view: 'replay', recording })}>
                Clip {Number(recording.split('/').at(-1))}
              </a>
            ))}
          </div>
        </Section>
      </aside>
    </div>
  );
}

export function SessionsView(): ReactElement {
  const { data, error } = useCall('sessions', {});
  const chosen = usePlace((place) => place.session) || data?.[0]?.path;
  if (!data)
    return (
      <Pending error={error} failure="The sessions cannot be listed">
        Looking for sessions
      </Pending>
    );
  if (!chosen) {
    return (
      <Empty icon={HistoryIcon} title="No sessions yet">
        <p>
          Each live run leaves its events, alerts and clips in <code>data/</code>.
        </p>
        <button type="button" className="primary" onClick={() => go({ view: 'live' })}>
          Run a bot
        </button>
      </Empty>
    );
  }
  return (
    <div className="sessions">
      <nav aria-label="Sessions">
        {data.map(({ path, name, config }) => (
          <button key={path} type="button" aria-current={path === chosen} onClick={() => go({ session: path })}>
            <span className="row">
              <b className="grow">{config ? formatDate(config.session_start) : name}</b>
              {config && (
                <Badge tone={config.mode === 'act' ? 'bad' : ''}>{config.mode === 'act' ? 'acted' : 'watched'}</Badge>
              )}
            </span>
            <span className="muted clip">{config?.profile}</span>
          </button>
        ))}
      </nav>
      <SessionDetail key={chosen} path={chosen} />
    </div>
  );
}
