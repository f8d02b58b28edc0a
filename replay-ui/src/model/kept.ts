import { create } from 'zustand';

const useKeptValues = create<Record<string, unknown>>(() => ({}));

/** State that outlasts its component, so that leaving a view loses nothing. */
export function useKept<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const kept = useKeptValues((values) => values[key]) as Value | undefined;
  return [kept === undefined ? initial : kept, (value) => useKeptValues.setState({ [key]: value })];
}
