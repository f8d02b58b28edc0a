import { existsSync } from 'node:fs';
import type { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { PLAIN_ISSUES } from '../core/schema-words.ts';
import { placeOfKey } from './json.ts';
import { explain, explainStrayKey, type Issue, innermost, valueAt } from './schema-issues.ts';
import { folded } from './text.ts';

/** A copy in which each keyword that differs only in how it was typed, such as "Wins", is as the schema has it. */
function withExactKeywords(content: unknown, issues: Issue[]): unknown {
  const copy = structuredClone(content);
  for (const issue of issues) {
    const typed = valueAt(copy, issue.path);
    if (issue.code !== 'invalid_value' || typeof typed !== 'string' || issue.path.length === 0) continue;
    const meant = issue.values.filter((value) => typeof value === 'string' && folded(value) === folded(typed));
    const holder = valueAt(copy, issue.path.slice(0, -1)) as Record<PropertyKey, unknown>;
    if (meant.length === 1) holder[issue.path[issue.path.length - 1]] = meant[0];
  }
  return copy;
}

/** Checks a JSON file's content against its schema, and names the first key that is wrong, with its line. */
export function checkShape<Schema extends z.ZodType>(path: string, schema: Schema, value: unknown): z.output<Schema> {
  const asTyped = schema.safeParse(value);
  if (asTyped.success) return asTyped.data;
  const result = schema.safeParse(withExactKeywords(value, asTyped.error.issues.flatMap(innermost)), PLAIN_ISSUES);
  if (result.success) return result.data;
  const issues = result.error.issues.flatMap(innermost);
  const placeOf = (keys: PropertyKey[]): string => (existsSync(path) ? placeOfKey(path, keys) : path);
  // A misspelt key is usually the cause of a missing one, so it is reported first.
  const stray = issues.find((issue) => issue.code === 'unrecognized_keys');
  if (!stray) throw new InputError(placeOf(issues[0].path), ...explain(issues[0], value));
  throw new InputError(placeOf([...stray.path, stray.keys[0]]), ...explainStrayKey(stray, schema, value));
}
