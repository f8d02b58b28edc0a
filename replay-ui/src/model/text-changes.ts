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

/** Both edits of `base` in one text. Null unless a line's end lies between them. */
export function merged(base: string, mine: string, theirs: string): string | null {
  if (theirs === base || theirs === mine) return mine;
  if (mine === base) return theirs;
  const [first, second] = [changeOf(base, mine), changeOf(base, theirs)].sort((a, b) => a.from - b.from);
  const between = base.slice(first.to, second.from);
  if (!between.includes('\n')) return null;
  return base.slice(0, first.from) + first.insert + between + second.insert + base.slice(second.to);
}
