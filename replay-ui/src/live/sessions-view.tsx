import { History as HistoryIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { panelsOfSession } from '../kits/registry.ts';
import { formatDate, formatTime, inWords } from '../model/format.ts';
import { addressOf, go, usePlace } from '../model/place.ts';
import { useCall } from '../model/query.ts';
import { useTick } from '../model/tick.ts';
import { Facts, Section } from '../parts/controls.tsx';
import { Badge, Empty, Pending, Problem } from '../parts/feedback.tsx';
import { Alerts } from './alerts.tsx';
import { Events } from './events.tsx';
import { useSession } from './whole-session.tsx';

const FOLLOW_MS = 1500;

/** `version` changes while the session may still be going. */
function SessionDetail({ path, version }: { path: string; version: unknown }): ReactElement {
  const { data, error } = useSession(path, version);
  if (!data)
    return (
      <Pending error={error} failure="The session cannot be read">
        Reading the session
      </Pending>
    );
  const { name, config, incidents, flights, events, metrics, problems } = data;
  const { SessionMain, SessionSide } = panelsOfSession(data);
  const length =
    config?.session_end && formatTime(Date.parse(config.session_end) - Date.parse(config.session_start), 0);
  return (
    <div className="dashboard">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no control to scroll it by. */}
      <section className="page stack" aria-label="The session" tabIndex={0}>
        {problems.map((text) => (
          <Problem key={text} tone="warn" text={text} />
        ))}
        <div className="card">
          <Section title={name}>
            <Facts
              facts={[
                ['Bot', config?.settings.bot],
                ['Profile', config?.profile],
                ['Length', length],
                ['Stopped because', config && (config.stop_reason ?? 'it is still going, or was killed')],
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
        {(events.length > 0 || !SessionMain) && <Events session={data} />}
      </section>
      <aside className="side" aria-label="Details">
        {SessionSide && <SessionSide session={data} />}
        <Alerts session={path} incidents={incidents} />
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
  const tick = useTick(FOLLOW_MS);
  const { data, error } = useCall('sessions', {}, { version: tick });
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
                <Badge tone={config.mode === 'act' ? 'bad' : ''}>
                  {config.mode === 'act' ? `acted${config.unverified ? ', unverified' : ''}` : 'watched'}
                </Badge>
              )}
            </span>
            <span className="muted clip" title={config?.profile ?? undefined}>
              {config?.profile}
            </span>
          </button>
        ))}
      </nav>
      <SessionDetail
        key={chosen}
        path={chosen}
        version={data.find(({ path }) => path === chosen)?.config?.session_end ?? tick}
      />
    </div>
  );
}
