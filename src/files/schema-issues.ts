import { z } from 'zod';
import { suggest } from './suggest.ts';
import { folded } from './text.ts';

export type Issue = z.core.$ZodIssue;

/** The keys of each form that the value at `path` may take. */
function formsAt(schema: z.core.$ZodType | undefined, path: PropertyKey[]): string[][] {
  const [key, ...rest] = path;
  if (schema instanceof z.ZodObject) {
    return key === undefined ? [Object.keys(schema.shape)] : formsAt(schema.shape[String(key)], rest);
  }
  if (schema instanceof z.ZodArray) return formsAt(schema.element, rest);
  if (schema instanceof z.ZodRecord) return formsAt(schema.valueType, rest);
  if (schema instanceof z.ZodPipe) return formsAt(schema.in, path);
  if (schema instanceof z.ZodUnion) return schema.options.flatMap((option) => formsAt(option, path));
  const inner = (schema?._zod.def as { innerType?: z.core.$ZodType } | undefined)?.innerType;
  return inner ? formsAt(inner, path) : [];
}

const listed = (keys: string[]): string => keys.map((key) => `"${key}"`).join(', ');

const faultsIn = (issues: Issue[]): number =>
  issues.reduce((sum, issue) => sum + (issue.code === 'unrecognized_keys' ? 2 * issue.keys.length : 1), 0);

/** For a union, the issues of the choice that was most likely meant: one of the value's type, with the fewest faults. */
export function innermost(issue: Issue): Issue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const fitsType = (issues: Issue[]): boolean =>
    issues.every(({ code, path }) => path.length > 0 || !['invalid_type', 'invalid_value'].includes(code));
  const [nearest] = issue.errors.filter(fitsType).sort((a, b) => faultsIn(a) - faultsIn(b));
  const inner = nearest ?? issue.errors.find(([first]) => first?.code === 'invalid_value') ?? [];
  const issues = inner.flatMap((each) => innermost({ ...each, path: [...issue.path, ...each.path] }));
  return issues.length > 0 ? issues : [issue];
}

export function valueAt(content: unknown, keys: PropertyKey[]): unknown {
  return keys.reduce((value, key) => (value as Record<PropertyKey, unknown> | null | undefined)?.[key], content);
}

export function explainStrayKey(
  { path, keys }: Extract<Issue, { code: 'unrecognized_keys' }>,
  schema: z.ZodType,
  content: unknown,
): [cause: string, nextStep: string] {
  const [key] = keys;
  const name = `"${z.core.toDotPath([...path, key])}"`;
  const forms = formsAt(schema, path);
  const ownForm = forms.find((form) => form.includes(key));
  if (ownForm) {
    const others = Object.keys(valueAt(content, path) ?? {}).filter((other) => !ownForm.includes(other));
    return others.length > 0
      ? [`${name} cannot go with ${listed(others)}`, 'Remove one or the other.']
      : [`"${z.core.toDotPath(path)}" is incomplete or wrong`, `With "${key}", its keys are ${listed(ownForm)}.`];
  }
  const allowed = forms.flat();
  const home = allowed.find((other) => formsAt(schema, [...path, other]).some((form) => form.includes(key)));
  const advice = allowed.length > 0 ? suggest(key, allowed) : 'Remove it.';
  return [`${name} is not a known key`, home && !advice.startsWith('Did') ? `It belongs inside "${home}".` : advice];
}

export function explain(issue: Issue, content: unknown): [cause: string, nextStep: string] {
  const name = issue.path.length > 0 ? `"${z.core.toDotPath(issue.path)}"` : 'its content';
  const found = valueAt(content, issue.path);
  if (found === undefined) {
    const key = String(issue.path.at(-1));
    const typed = Object.keys(valueAt(content, issue.path.slice(0, -1)) ?? {}).find(
      (other) => other !== key && folded(other) === key,
    );
    return [`${name} is missing`, typed ? `Did you mean "${key}" for "${typed}"?` : 'Add it.'];
  }
  if (typeof found === 'string' && issue.code === 'invalid_value' && typeof issue.values[0] === 'string')
    return [`${name} cannot be "${found}"`, suggest(found, issue.values.map(String))];
  const isQuoted = typeof found === 'string' && /^(-?[\d.,]+|true|false)$/.test(folded(found));
  const wantsOtherType = ['invalid_type', 'invalid_value', 'invalid_union'].includes(issue.code);
  const nextStep = isQuoted && wantsOtherType ? 'Write it without quotes.' : 'Correct it and try again.';
  return [`${name} is wrong. ${issue.message}`, nextStep];
}
