import { create } from 'zustand';
import { TOKEN } from './api.ts';
import type { ServerStatus } from './types.ts';

const SILENCE_MS = 4000;
const RETRY_MS = 1000;

interface Connection extends ServerStatus {
  lost: boolean;
  /** Questions that failed are asked again when this rises. */
  reconnections: number;
}

export const useServerStatus = create<Connection>(() => ({
  run: null,
  progress: {},
  closed: false,
  lost: false,
  reconnections: 0,
}));

export function listenForStatus(): void {
  const source = new EventSource(`/news?token=${encodeURIComponent(TOKEN)}`);
  const lose = (): void => {
    source.close();
    clearTimeout(watchdog);
    if (useServerStatus.getState().closed) return;
    useServerStatus.setState({ lost: true });
    setTimeout(listenForStatus, RETRY_MS);
  };
  let watchdog = setTimeout(lose, SILENCE_MS);
  source.onerror = lose;
  source.onmessage = ({ data }) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(lose, SILENCE_MS);
    const { lost, reconnections } = useServerStatus.getState();
    useServerStatus.setState({
      ...(JSON.parse(data) as ServerStatus),
      lost: false,
      reconnections: reconnections + Number(lost),
    });
  };
}
