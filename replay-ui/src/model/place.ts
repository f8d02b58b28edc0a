import { create } from 'zustand';

export const VIEWS = ['recordings', 'replay', 'label', 'calibrate', 'live', 'sessions'] as const;
export type View = (typeof VIEWS)[number];

/** Browsers refuse to change the address many times a second. */
const ADDRESS_INTERVAL_MS = 150;

/** Where the user is. All of it is in the address, so that a reload or a link comes back to it. */
export interface Place {
  view: View;
  recording: string;
  /** Empty for the one that the recording names. */
  profile: string;
  ms: number;
  field: string;
  session: string;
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
  let due = false;
  usePlace.subscribe(() => {
    if (due) return;
    due = true;
    setTimeout(() => {
      due = false;
      history.replaceState(null, '', addressOf(usePlace.getState()));
    }, ADDRESS_INTERVAL_MS);
  });
  addEventListener('popstate', () => usePlace.setState(readAddress()));
}
