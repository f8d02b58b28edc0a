import { z } from 'zod';
import { InputError } from '../core/errors.ts';

function editDistance(a: string, b: string): number {
  let above = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++)
      row.push(Math.min(above[j + 1] + 1, row[j] + 1, above[j] + Number(a[i] !== b[j])));
    above = row;
  }
  return above[b.length];
}

/** "Did you mean ...?" for a near miss, or else the list of choices. */
export function suggest(word: string, choices: readonly string[]): string {
  const distances = choices.map((choice) => editDistance(word.slice(0, 100).toLowerCase(), choice.toLowerCase()));
  const nearest = Math.min(...distances);
  return nearest <= Math.max(2, word.length / 4)
    ? `Did you mean "${choices[distances.indexOf(nearest)]}"?`
    : `Use one of: ${choices.join(', ')}.`;
}

function keysAllowedAt(schema: z.core.$ZodType, path: PropertyKey[]): string[] {
  const [key, ...rest] = path;
  if (schema instanceof z.ZodObject) {
    return key === undefined ? Object.keys(schema.shape) : keysAllowedAt(schema.shape[String(key)], rest);
  }
  if (schema instanceof z.ZodArray) return keysAllowedAt(schema.element, rest);
  if (schema instanceof z.ZodRecord) return keysAllowedAt(schema.valueType, rest);
  if (schema instanceof z.ZodPipe) return keysAllowedAt(schema.in, path);
  const { innerType } = schema._zod.def as { innerType?: z.core.$ZodType };
  return innerType ? keysAllowedAt(innerType, path) : [];
}

/** Checks a file's content against its schema, and names the first key that is wrong. */
export function checkShape<Schema extends z.ZodType>(path: string, schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  // A misspelt key is usually the cause of a missing one, so it is reported first.
  const issue = result.error.issues.find(({ code }) => code === 'unrecognized_keys') ?? result.error.issues[0];
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    const cause = `"${z.core.toDotPath([...issue.path, key])}" is not a known key`;
    throw new InputError(path, cause, suggest(key, keysAllowedAt(schema, issue.path)));
  }
  const key = issue.path.length > 0 ? `"${z.core.toDotPath(issue.path)}"` : 'its content';
  throw new InputError(path, `${key} is wrong. ${issue.message}`, 'Correct it and try again.');
}

/** Comes before `checkShape`, so that a file from a later release is refused as that and not as a broken one. */
export function refuseNewerVersion(path: string, value: unknown, format: string, newest: number): void {
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > newest) {
    const cause = `this is ${format} format version ${version}, and this Reelbot reads up to version ${newest}`;
    throw new InputError(path, cause, 'Upgrade Reelbot.');
  }
}
