import { LogIn } from 'lucide-react';
import type { ReactElement } from 'react';
import { panelsOf } from '../kits/registry.ts';
import { call } from '../model/api.ts';
import { useLivePicture } from '../model/live.ts';
import { complain } from '../model/notice.ts';
import { useServerStatus } from '../model/server-status.ts';
import type { RunSnapshot } from '../model/types.ts';
import { Empty, Loading } from '../parts/feedback.tsx';
import { Picture } from '../parts/picture.tsx';
import { GeneralDashboard } from './dashboard.tsx';
import { RunBar } from './run-bar.tsx';
import { StartForm } from './start-form.tsx';
import { useSession } from './whole-session.tsx';

function Running({ run }: { run: RunSnapshot }): ReactElement {
  const { picture, late } = useLivePicture(run.phase === 'running');
  const { data: session, error } = useSession(run.session, run.revision);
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
  const { Dashboard = GeneralDashboard } = panelsOf(bot.source);
  return <Dashboard run={run} bot={bot} session={session} sessionError={error} picture={picture} late={late} />;
}

export function LiveView(): ReactElement {
  const run = useServerStatus((status) => status.run);
  if (!run || run.phase === 'ended') return <StartForm last={run} />;
  return (
    <div className="live">
      <RunBar run={run} />
      <Running key={run.id} run={run} />
    </div>
  );
}
