import { create } from 'zustand';
import { TOKEN } from './api.ts';
import type { News } from './types.ts';

const SILENCE_MS = 4000;
const RETRY_MS = 1000;

interface Connection extends News {
  lost: boolean;
  /** Questions that failed are asked again when this rises. */
  reconnections: number;
}

export const useNews = create<Connection>(() => ({
  run: null,
  progress: {},
  closed: false,
  lost: false,
  reconnections: 0,
}));

export function listenForNews(): void {
  const source = new EventSource(`/news?token=${encodeURIComponent(TOKEN)}`);
  const lose = (): void => {
    source.close();
    clearTimeout(watchdog);
    if (useNews.getState().closed) return;
    useNews.setState({ lost: true });
    setTimeout(listenForNews, RETRY_MS);
  };
  let watchdog = setTimeout(lose, SILENCE_MS);
  source.onerror = lose;
  source.onmessage = ({ data }) => {
    clearTimeout(watchdog);
    watchdog = setTimeout(lose, SILENCE_MS);
    const { lost, reconnections } = useNews.getState();
    useNews.setState({ ...(JSON.parse(data) as News), lost: false, reconnections: reconnections + Number(lost) });
  };
}
