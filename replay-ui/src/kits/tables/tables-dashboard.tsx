import type { ReactElement } from 'react';
import { Dashboard, type DashboardProps } from '../../live/dashboard.tsx';
import { History, tallyOf } from './history.tsx';
import { PatternEditor } from './pattern-editor.tsx';
import { Scoreboard } from './scoreboard.tsx';
import { TableCard } from './table-card.tsx';
import { type TablesView, tablesOf } from './types.ts';

export function TablesDashboard(props: DashboardProps): ReactElement {
  const { run, bot, session, picture } = props;
  const view = bot.view as TablesView;
  const side = (
    <>
      <Scoreboard view={view} tally={session && tallyOf(tablesOf(session))} />
      {run.session && (
        <PatternEditor
          session={run.session}
          version={run.revision}
          inUse={view.parts.map(({ number, facts }) => ({ number, patterns: facts.patterns }))}
          profile={run.profile ?? ''}
        />
      )}
    </>
  );
  return (
    <Dashboard {...props} side={side}>
      <div className="cards">
        {view.parts.map((table) => (
          <TableCard key={table.name} table={table} picture={picture} size={bot.size} />
        ))}
      </div>
      <History session={session} />
    </Dashboard>
  );
}
