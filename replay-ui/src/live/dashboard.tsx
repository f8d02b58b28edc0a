import type { ReactElement, ReactNode } from 'react';
import type { BotSnapshot, RunSnapshot, Session } from '../model/types.ts';
import { Alerts, Log } from './alerts.tsx';
import { BotPanel, CommandLine, LivePicture } from './bot-panel.tsx';

export interface DashboardProps {
  run: RunSnapshot;
  bot: BotSnapshot;
  session?: Session;
  picture: ImageBitmap | null;
  /** The picture may be over half a second old. */
  late: boolean;
}

/** What every bot's page has: its own part, and beside that the alerts and the log. */
export function Dashboard({
  run,
  session,
  late,
  side,
  children,
}: DashboardProps & { side: ReactNode; children: ReactNode }): ReactElement {
  return (
    <div className="dashboard" data-late={late}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no control to scroll it by. */}
      <section className="page stack" aria-label="The bot" tabIndex={0}>
        {children}
      </section>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: as above. */}
      <aside className="side" aria-label="Details" tabIndex={0}>
        {side}
        <Alerts incidents={session?.incidents ?? []} alerts={run.alerts} />
        <Log run={run} />
      </aside>
    </div>
  );
}

export function GeneralDashboard(props: DashboardProps): ReactElement {
  const { bot, picture } = props;
  const side = (
    <>
      <BotPanel bot={bot} />
      <CommandLine help={bot.commandHelp} />
    </>
  );
  return (
    <Dashboard {...props} side={side}>
      <LivePicture bot={bot} picture={picture} />
    </Dashboard>
  );
}
