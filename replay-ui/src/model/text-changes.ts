import { merge } from 'node-diff3';

export interface TextChange {
  from: number;
  to: number;
  insert: string;
}

/** The one stretch of `before` that has to be replaced. */
export function changeOf(before: string, after: string): TextChange {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (tail < most - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

/** Both edits of `base` in one text. Null if they are on the same lines, or on lines that touch. */
export function merged(base: string, mine: string, theirs: string): string | null {
  const { conflict, result } = merge(mine.split('\n'), base.split('\n'), theirs.split('\n'));
  return conflict ? null : result.join('\n');
}
