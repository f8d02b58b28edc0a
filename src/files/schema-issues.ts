import { z } from 'zod';
import { suggest } from './suggest.ts';
import { folded } from './text.ts';

export type Issue = z.core.$ZodIssue;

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
export function innermost(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const fitsType = (issues: Issue[]): boolean =>
    issues.every(({ code, path }) => path.length > 0 || !['invalid_type', 'invalid_value'].includes(code));
  const inner = issue.errors.find(fitsType) ?? issue.errors[0] ?? [];
  const issues = inner.flatMap((each) => innermost({ ...each, path: [...issue.path, ...each.path] }));
  return issues.length > 0 ? issues : [issue];
}

export function valueAt(content: unknown, keys: PropertyKey[]): unknown {
  return keys.reduce((value, key) => (value as Record<PropertyKey, unknown> | null | undefined)?.[key], content);
}

export function adviseOnKey(key: string, schema: z.ZodType, parent: PropertyKey[]): string {
  const allowed = keysAllowedAt(schema, parent);
  const home = allowed.find((other) => keysAllowedAt(schema, [...parent, other]).includes(key));
  const advice = suggest(key, allowed);
  return home && !advice.startsWith('Did') ? `It belongs inside "${home}".` : advice;
}

export function explain(issue: Issue, content: unknown): [cause: string, nextStep: string] {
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
