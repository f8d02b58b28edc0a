import { LogIn } from 'lucide-react';
import type { ReactElement } from 'react';
import { call } from '../model/api.ts';
import { useLivePicture } from '../model/live.ts';
import { useNews } from '../model/news.ts';
import { complain } from '../model/notice.ts';
import { useCall } from '../model/query.ts';
import type { RunSnapshot, TablesView } from '../model/types.ts';
import { Empty, Loading } from '../parts/feedback.tsx';
import { Picture } from '../parts/picture.tsx';
import { Alerts, Log } from './alerts.tsx';
import { BotPanel, CommandLine, LivePicture } from './bot-panel.tsx';
import { History } from './history.tsx';
import { PatternEditor } from './pattern-editor.tsx';
import { RunBar } from './run-bar.tsx';
import { Scoreboard } from './scoreboard.tsx';
import { StartForm } from './start-form.tsx';
import { TableCard } from './table-card.tsx';

function Running({ run }: { run: RunSnapshot }): ReactElement {
  const { picture, late } = useLivePicture(run.phase === 'running');
  const session = useCall('session', run.session ? { session: run.session } : null, { version: run.revision }).data;
  const { bot } = run;
  if (run.phase === 'waiting') {
    return (
      <Empty icon={LogIn} title="Log in and open the game">
        <p>Use the browser window that has just opened. Your login is kept for next time.</p>
        <button type="button" className="primary" onClick={() => call('ready', {}).catch(complain)}>
          The game is open
        </button>
      </Empty>
    );
  }
  if (!bot) {
    return (
      <div className="centre viewfinder">
        {picture ? <Picture source={picture} label="The game" /> : <Loading>Opening the game</Loading>}
      </div>
    );
  }
  const tables = bot.name === 'tables' ? (bot.view as TablesView) : null;
  return (
    <div className="dashboard" data-late={late}>
      <div className="page stack">
        {tables ? (
          <>
            <div className="cards">
              {tables.parts.map((table) => (
                <TableCard key={table.name} table={table} picture={picture} size={bot.size} />
              ))}
            </div>
            <History tables={session?.tables ?? []} />
          </>
        ) : (
          <LivePicture bot={bot} picture={picture} />
        )}
      </div>
      <aside className="side" aria-label="Details">
        {tables ? <Scoreboard view={tables} /> : <BotPanel bot={bot} />}
        {tables && run.session && (
          <PatternEditor
            session={run.session}
            version={run.revision}
            initial={tables.parts[0].facts.patterns}
            live={{ tables: tables.parts, profile: run.profile ?? '' }}
          />
        )}
        {!tables && <CommandLine help={bot.commandHelp} />}
        <Alerts incidents={session?.incidents ?? []} alerts={run.alerts} />
        <Log run={run} />
      </aside>
    </div>
  );
}

export function LiveView(): ReactElement {
  const run = useNews((news) => news.run);
  if (!run || run.phase === 'ended') return <StartForm last={run} />;
  return (
    <div className="live">
      <RunBar run={run} />
      <Running key={run.id} run={run} />
    </div>
  );
}
