/** A deep copy of plain JSON. A `step` changes the copy and returns it, which leaves the old state as it was. */
export function copyState<State>(state: State): State {
  if (typeof state !== 'object' || state === null) return state;
  if (Array.isArray(state)) return state.map(copyState) as State;
  const copy = { ...state };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = copyState(copy[key]);
  return copy;
}
