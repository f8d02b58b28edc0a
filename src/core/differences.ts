export interface JsonDifference {
  /** Such as `tables[2].x`. */
  path: string;
  before: unknown;
  after: unknown;
}

/** Each place where two JSON values differ. What is missing counts as null. */
export function* jsonDifferences(before: unknown, after: unknown, path = ''): Generator<JsonDifference> {
  if (JSON.stringify(before ?? null) === JSON.stringify(after ?? null)) return;
  if (!(before instanceof Object && after instanceof Object)) {
    yield { path, before: before ?? null, after: after ?? null };
    return;
  }
  for (const key of Object.keys({ ...before, ...after })) {
    const inner = Array.isArray(before) ? `${path}[${key}]` : path ? `${path}.${key}` : key;
    yield* jsonDifferences(Reflect.get(before, key), Reflect.get(after, key), inner);
  }
}
