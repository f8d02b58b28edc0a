import type { ReactElement } from 'react';
import { StateHistory, Warnings } from '../../live/alerts.tsx';
import { LivePicture } from '../../live/bot-panel.tsx';
import { Dashboard, type DashboardProps } from '../../live/dashboard.tsx';
import { formatTime, inWords } from '../../model/format.ts';
import type { PartView } from '../../model/types.ts';
import { Facts, Section } from '../../parts/controls.tsx';
import { Candidates } from '../../studio/reading-detail.tsx';
import { Games } from './games.tsx';

function Screen({ part: { phase, reason, facts } }: { part: PartView }): ReactElement {
  const time = (seconds: unknown): string | null =>
    typeof seconds === 'number' ? formatTime(seconds * 1000, 0) : null;
  return (
    <Section title="Screen">
      <p className="headline">{inWords(phase)}</p>
      <p className="muted clip" title={reason}>
        {reason}.
      </p>
      <Facts
        facts={[
          ['Games ended', facts.gamesEnded],
          ['In this game', time(facts.secondsInGame)],
          ['Still for', time(facts.secondsStill)],
        ]}
      />
    </Section>
  );
}

export function MonitorDashboard(props: DashboardProps): ReactElement {
  const { run, bot, session, picture } = props;
  const { screen } = bot.readings;
  const side = (
    <>
      <StateHistory run={run} />
      <Warnings warnings={run.warnings} />
    </>
  );
  return (
    <Dashboard {...props} side={side}>
      <div className="beside">
        <LivePicture bot={{ ...bot, readings: screen ? { screen } : {} }} picture={picture} />
        <div className="card">
          {bot.view && <Screen part={bot.view.parts[0]} />}
          <Section title="Template scores">
            {screen ? <Candidates reading={screen} inOrder="of name" /> : <p className="muted">No frame yet.</p>}
          </Section>
        </div>
      </div>
      <Games session={session} />
    </Dashboard>
  );
}
