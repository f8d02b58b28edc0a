import { Power, WifiOff, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { LiveView } from './live/live-view.tsx';
import { RunBanner } from './live/run-banner.tsx';
import { SessionsView } from './live/sessions-view.tsx';
import { useNotice } from './model/notice.ts';
import { usePlace } from './model/place.ts';
import { useServerStatus } from './model/server-status.ts';
import { IconButton } from './parts/controls.tsx';
import { Empty, Message } from './parts/feedback.tsx';
import { OpenQuestion } from './parts/question.tsx';
import { TopBar } from './parts/top-bar.tsx';
import { RecordingsView } from './recordings/recordings-view.tsx';
import { StudioView } from './studio/studio-view.tsx';

const PAGES = {
  recordings: RecordingsView,
  replay: StudioView,
  label: StudioView,
  calibrate: StudioView,
  script: StudioView,
  live: LiveView,
  sessions: SessionsView,
};

function Notice(): ReactElement | null {
  const { text, isError } = useNotice();
  if (!text) return null;
  return (
    <div className={`notice ${isError ? 'bad' : ''}`} role={isError ? 'alert' : 'status'}>
      <Message text={text} />
      <IconButton icon={X} label="Dismiss" onClick={() => useNotice.setState({ text: '' })} />
    </div>
  );
}

function Closed(): ReactElement {
  const ending = useServerStatus(({ run }) => run?.ending);
  return (
    <Empty icon={Power} title="Reelbot has ended">
      {ending && <Message text={`The last run stopped: ${ending.reason}`} />}
      <p>
        Run <code>bot ui</code> to look through your recordings and sessions.
      </p>
    </Empty>
  );
}

export function App(): ReactElement {
  const Page = PAGES[usePlace(({ view }) => view)];
  const closed = useServerStatus((status) => status.closed);
  const lost = useServerStatus((status) => status.lost);
  const acting = useServerStatus(({ run }) => run?.mode === 'acting' && run.phase !== 'ended') && !lost && !closed;
  return (
    <div className="app" data-acting={acting} data-lost={lost}>
      <TopBar />
      {lost && (
        <p className="banner" role="alert">
          <WifiOff /> The connection is lost, so what you see may be old. Trying again. A restarted server has a new
          address.
        </p>
      )}
      {!lost && !closed && <RunBanner />}
      <main>{closed ? <Closed /> : <Page />}</main>
      <Notice />
      <OpenQuestion />
    </div>
  );
}
