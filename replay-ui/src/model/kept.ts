import { create } from 'zustand';
import { TOKEN } from './api.ts';

/** What was kept for another server may be of another workspace. */
const PREFIX = `${TOKEN.slice(0, 8)} `;

const useKeptValues = create<Record<string, unknown>>(() =>
  Object.fromEntries(
    Object.entries(sessionStorage).flatMap(([key, json]) =>
      key.startsWith(PREFIX) ? [[key.slice(PREFIX.length), JSON.parse(json)]] : [],
    ),
  ),
);

addEventListener('pagehide', () => {
  sessionStorage.clear();
  const texts = Object.entries(useKeptValues.getState()).map(([key, value]) => [key, JSON.stringify(value)]);
  try {
    for (const [key, json] of texts.filter(([, json]) => json).sort((a, b) => a[1].length - b[1].length))
      sessionStorage.setItem(PREFIX + key, json);
  } catch {
    // The browser has no room for the largest.
  }
});

export const kept = <Value>(key: string): Value | undefined => useKeptValues.getState()[key] as Value | undefined;

export const keptUnder = <Value>(prefix: string): Value[] =>
  Object.entries(useKeptValues.getState()).flatMap(([key, value]) => (key.startsWith(prefix) ? [value as Value] : []));

export function keep(key: string, value: unknown): void {
  useKeptValues.setState({ [key]: value });
}

/** State that outlasts its component, so that neither leaving a view nor a reload loses it. It must be JSON. */
export function useKept<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const value = useKeptValues((values) => values[key]) as Value | undefined;
  return [value === undefined ? initial : value, (next) => keep(key, next)];
}
