/** The index of the last item at or before `ms`, or -1. The items are in order of time. */
export function lastAtOrBefore<Item>(items: readonly Item[], ms: number, timeOf: (item: Item) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(items[middle]) <= ms) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function frameAt(times: readonly number[], ms: number): number {
  return Math.max(0, lastAtOrBefore(times, ms, Number));
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
