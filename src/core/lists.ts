/** The first place at which the test holds, or the length. Once it holds, it must for every later item. */
export function firstWhere<Item>(items: ArrayLike<Item>, holds: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Such as "a, b and 3 more". */
export function listFirst(most: number, texts: readonly string[]): string {
  return texts.slice(0, most).join(', ') + (texts.length > most ? ` and ${texts.length - most} more` : '');
}
