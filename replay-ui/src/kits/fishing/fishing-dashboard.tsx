import type { ReactElement, ReactNode } from 'react';
import { StateHistory, Warnings } from '../../live/alerts.tsx';
import { LivePicture, Phases } from '../../live/bot-panel.tsx';
import { Dashboard, type DashboardProps } from '../../live/dashboard.tsx';
import { inWords } from '../../model/format.ts';
import { Facts, Section } from '../../parts/controls.tsx';
import { Picture } from '../../parts/picture.tsx';
import { Candidates } from '../../studio/reading-detail.tsx';
import type { Surface } from '../../timeline/paint.ts';
import { Track } from '../../timeline/track.tsx';
import { BiteMeters } from './bite-meters.tsx';
import { paintFalls, paintSounds } from './fishing-plots.ts';
import type { FishingTrace, FishingView } from './types.ts';

const BOBBER_MARGIN = 10;

const traceOf = (bot: object): FishingTrace | undefined => (bot as { fishing?: FishingTrace }).fishing;

function Bobber({ bot, picture }: DashboardProps): ReactElement {
  const { readings, size } = bot;
  const { bobber } = readings;
  const seen = bobber?.value ? bobber.region : null;
  const region = seen && {
    x: seen.x - BOBBER_MARGIN,
    y: seen.y - BOBBER_MARGIN,
    width: seen.width + 2 * BOBBER_MARGIN,
    height: seen.height + 2 * BOBBER_MARGIN,
  };
  return (
    <Section title="Bobber">
      <div className="bobber">
        {region && picture ? (
          <Picture className="crop" source={picture} part={{ region, size }} label="The bobber" />
        ) : (
          <span className="crop" />
        )}
        <div className="stack">
          <p className="clip" title={bobber?.reason}>
            {seen ? 'In sight' : 'Not in sight'}
          </p>
          {bobber && <Candidates reading={bobber} />}
        </div>
      </div>
      <BiteMeters signs={traceOf(bot)?.signs ?? null} />
    </Section>
  );
}

const Legend = ({ children }: { children: ReactNode }): ReactElement => (
  <span className="legend muted">{children}</span>
);

function Plots({ trace, nowMs }: { trace: FishingTrace; nowMs: number }): ReactElement {
  const span = { fromMs: nowMs - trace.spanMs, toMs: nowMs };
  const plot = (name: string, label: string, paint: (surface: Surface, trace: FishingTrace) => void): ReactElement => (
    <div className={`plot ${name}`} role="img" aria-label={`${label}, over the last ${trace.spanMs / 1000} seconds`}>
      <Track span={span} paint={(surface) => paint(surface, trace)} />
    </div>
  );
  const fallKeys = (
    <Legend>
      The last {trace.spanMs / 1000} s <span className="swatch fall">fall</span>
      <span className="swatch needed">threshold</span>
    </Legend>
  );
  const soundKeys = (
    <Legend>
      <span className="swatch level">level in the band</span>
      <span className="swatch splash">splash</span>
    </Legend>
  );
  return (
    <div className="card plots">
      <Section title="Fall" tools={fallKeys}>
        {plot('falls', "The bobber's fall against the threshold", paintFalls)}
      </Section>
      <Section title="Sound" tools={trace.sounds?.length ? soundKeys : null}>
        {trace.sounds?.length ? (
          plot('sounds', 'The level of the sound', paintSounds)
        ) : (
          <p className="muted">
            {trace.sounds ? 'No sound is coming from the game.' : 'This profile does not listen.'}
          </p>
        )}
      </Section>
    </div>
  );
}

export function FishingDashboard(props: DashboardProps): ReactElement {
  const { run, bot, picture } = props;
  const trace = traceOf(bot);
  const [part] = (bot.view as FishingView).parts;
  const counts = Object.entries(part.facts).map(([name, value]): [string, ReactNode] => [
    inWords(name),
    <strong key={name}>{value}</strong>,
  ]);
  const side = (
    <>
      <Section title="Counts">
        <div className="counts">
          <Facts facts={counts} />
        </div>
      </Section>
      <StateHistory run={run} />
      <Warnings warnings={run.warnings} />
    </>
  );
  return (
    <Dashboard {...props} side={side}>
      <div className="beside">
        <LivePicture bot={bot} picture={picture} />
        <div className="card">
          <Section title="State">
            <Phases part={part} flow />
            <p className="muted clip" title={part.reason}>
              {part.reason}.
            </p>
          </Section>
          <Bobber {...props} />
        </div>
      </div>
      {trace && <Plots trace={trace} nowMs={run.elapsedMs} />}
    </Dashboard>
  );
}
