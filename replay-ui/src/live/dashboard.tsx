import { EyeOff } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { BotSnapshot, RunSnapshot, Session } from '../model/types.ts';
import { Empty, Problem } from '../parts/feedback.tsx';
import { Alerts, Log } from './alerts.tsx';
import { BotPanel, CommandLine, LivePicture } from './bot-panel.tsx';

export interface DashboardProps {
  run: RunSnapshot;
  bot: BotSnapshot;
  session?: Session;
  /** Why there is none, if its files cannot be read. */
  sessionError?: string;
  picture: ImageBitmap | null;
  /** The picture may be over half a second old. */
  late: boolean;
}

/** What every bot's page has: its own part, and beside that the alerts and the log. */
export function Dashboard({
  run,
  session,
  sessionError,
  late,
  side,
  children,
}: DashboardProps & { side: ReactNode; children: ReactNode }): ReactElement {
  return (
    <div className="dashboard" data-late={late}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no control to scroll it by. */}
      <section className="page stack" aria-label="The bot" tabIndex={0}>
        <Problem text={sessionError} />
        {session?.problems.map((text) => (
          <Problem key={text} tone="warn" text={text} />
        ))}
        {run.health.lost ? (
          <Empty icon={EyeOff} title="The bot cannot see the game">
            <p>
              What it last saw is no longer true, so it is not shown. It keeps looking, and goes on by itself if the
              game comes back.
            </p>
          </Empty>
        ) : (
          children
        )}
      </section>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: as above. */}
      <aside className="side" aria-label="Details" tabIndex={0}>
        {side}
        <Alerts session={run.session ?? ''} incidents={session?.incidents ?? []} troubles={run.health.troubles} />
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
