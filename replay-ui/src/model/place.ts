import { create } from 'zustand';

export const VIEWS = ['recordings', 'replay', 'label', 'calibrate', 'script', 'live', 'sessions'] as const;
export type View = (typeof VIEWS)[number];

/** A change of address costs the browser more than showing a frame does, so it waits for the place to rest. */
const REST_MS = 150;
const LONGEST_LAG_MS = 3000;

/** Where the user is. All of it is in the address, so that a reload or a link comes back to it. */
export interface Place {
  view: View;
  recording: string;
  /** Empty for the one that the recording names. */
  profile: string;
  ms: number;
  field: string;
  session: string;
  /** The open step of Calibrate, by its title. */
  step: string;
}

function readAddress(): Place {
  const [, view, query] = /^#?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  const given = new URLSearchParams(query);
  const text = (name: string): string => given.get(name) ?? '';
  return {
    view: VIEWS.find((name) => name === view) ?? 'recordings',
    recording: text('recording'),
    profile: text('profile'),
    ms: Math.max(0, Number(text('ms')) || 0),
    field: text('field'),
    session: text('session'),
    step: text('step'),
  };
}

export const usePlace = create<Place>(readAddress);

export function addressOf({ view, ...rest }: Partial<Place>): string {
  const query = new URLSearchParams(
    Object.entries(rest).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])),
  );
  return `#${view}${query.size > 0 ? `?${query}` : ''}`;
}

/** Goes somewhere that Back returns from. */
export function go(change: Partial<Place>): void {
  history.replaceState(null, '', addressOf(usePlace.getState()));
  usePlace.setState(change);
  history.pushState(null, '', addressOf(usePlace.getState()));
}

export function followAddress(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let behindSinceMs: number | null = null;
  const write = (): void => {
    behindSinceMs = null;
    const address = addressOf(usePlace.getState());
    if (address !== addressOf(readAddress())) history.replaceState(null, '', address);
  };
  usePlace.subscribe(() => {
    behindSinceMs ??= performance.now();
    clearTimeout(timer);
    timer = setTimeout(write, Math.min(REST_MS, behindSinceMs + LONGEST_LAG_MS - performance.now()));
  });
  addEventListener('popstate', () => usePlace.setState(readAddress()));
}
