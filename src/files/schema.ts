import { existsSync } from 'node:fs';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { placeOfKey } from './json.ts';
import { suggest } from './suggest.ts';
import { folded } from './text.ts';

type Issue = z.core.$ZodIssue;

function keysAllowedAt(schema: z.core.$ZodType | undefined, path: PropertyKey[]): string[] {
  const [key, ...rest] = path;
  if (schema instanceof z.ZodObject) {
    return key === undefined ? Object.keys(schema.shape) : keysAllowedAt(schema.shape[String(key)], rest);
  }
  if (schema instanceof z.ZodArray) return keysAllowedAt(schema.element, rest);
  if (schema instanceof z.ZodRecord) return keysAllowedAt(schema.valueType, rest);
  if (schema instanceof z.ZodPipe) return keysAllowedAt(schema.in, path);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => keysAllowedAt(option, path));
  const inner = (schema?._zod.def as { innerType?: z.core.$ZodType } | undefined)?.innerType;
  return inner ? keysAllowedAt(inner, path) : [];
}

/** A union's own message says nothing, so the issues are taken from the choice that is of the value's type. */
function innermost(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const fitsType = (issues: Issue[]): boolean =>
    issues.every(({ code, path }) => path.length > 0 || !['invalid_type', 'invalid_value'].includes(code));
  const inner = issue.errors.find(fitsType) ?? issue.errors[0] ?? [];
  const issues = inner.flatMap((each) => innermost({ ...each, path: [...issue.path, ...each.path] }));
  return issues.length > 0 ? issues : [issue];
}

function valueAt(content: unknown, keys: PropertyKey[]): unknown {
  return keys.reduce((value, key) => (value as Record<PropertyKey, unknown> | null | undefined)?.[key], content);
}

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

function adviseOnKey(key: string, schema: z.ZodType, parent: PropertyKey[]): string {
  const allowed = keysAllowedAt(schema, parent);
  const home = allowed.find((other) => keysAllowedAt(schema, [...parent, other]).includes(key));
  const advice = suggest(key, allowed);
  return home && !advice.startsWith('Did') ? `It belongs inside "${home}".` : advice;
}

function explain(issue: Issue, content: unknown): [cause: string, nextStep: string] {
  const name = issue.path.length > 0 ? `"${z.core.toDotPath(issue.path)}"` : 'its content';
  const found = valueAt(content, issue.path);
  if (found === undefined) {
    const key = String(issue.path.at(-1));
    const typed = Object.keys(valueAt(content, issue.path.slice(0, -1)) ?? {}).find((other) => folded(other) === key);
    return [`${name} is missing`, typed ? `Did you mean "${key}" for "${typed}"?` : 'Add it.'];
  }
  if (typeof found === 'string' && issue.code === 'invalid_value' && typeof issue.values[0] === 'string')
    return [`${name} cannot be "${found}"`, suggest(found, issue.values.map(String))];
  const isQuoted = typeof found === 'string' && /^(-?[\d.,]+|true|false)$/.test(folded(found));
  const wantsOtherType = issue.code === 'invalid_type' || issue.code === 'invalid_value';
  const nextStep = isQuoted && wantsOtherType ? 'Write it without quotes.' : 'Correct it and try again.';
  return [`${name} is wrong. ${issue.message}`, nextStep];
}

/** Checks a JSON file's content against its schema, and names the first key that is wrong, with its line. */
export function checkShape<Schema extends z.ZodType>(path: string, schema: Schema, value: unknown): z.output<Schema> {
  const asTyped = schema.safeParse(value);
  if (asTyped.success) return asTyped.data;
  const result = schema.safeParse(withExactKeywords(value, asTyped.error.issues.flatMap(innermost)));
  if (result.success) return result.data;
  const issues = result.error.issues.flatMap(innermost);
  const placeOf = (keys: PropertyKey[]): string => (existsSync(path) ? placeOfKey(path, keys) : path);
  // A misspelt key is usually the cause of a missing one, so it is reported first.
  const stray = issues.find((issue) => issue.code === 'unrecognized_keys');
  if (!stray) throw new InputError(placeOf(issues[0].path), ...explain(issues[0], value));
  const keys = [...stray.path, stray.keys[0]];
  const cause = `"${z.core.toDotPath(keys)}" is not a known key`;
  throw new InputError(placeOf(keys), cause, adviseOnKey(stray.keys[0], schema, stray.path));
}

/** Comes before `checkShape`, so that a file from a later release is refused as that and not as a broken one. */
export function refuseNewerVersion(path: string, value: unknown, format: string, newest: number): void {
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > newest) {
    const cause = `this is ${format} format version ${version}, and this Reelbot reads up to version ${newest}`;
    throw new InputError(path, cause, 'Upgrade Reelbot.');
  }
}
