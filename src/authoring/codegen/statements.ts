// A script's body as a tree, so that what repeats can be folded into loops.
const LEAST_REPEATS_OF_ONE = 3;

export const TIMES = '$times';

export interface Statement {
  /** A line of code, or the head of an `if` round `body`. A loop has `times` in its place, and a line has `TIMES` where they go. */
  code?: string;
  times?: number;
  body?: Statement[];
  /** A wait that comes first. Rounds of a loop may differ in one that is `loose`, and the longest then serves them all. */
  wait?: { code: string; loose?: number };
  /** Its `times` are taps, of which a few more do no harm. */
  isRun?: boolean;
  comments?: string[];
}

function keyOf({ code, times, body, isRun }: Statement): string {
  return JSON.stringify([code, isRun ? 'taps' : times, body?.map((inner) => [keyOf(inner), signOf(inner)])]);
}

const signOf = ({ wait }: Statement): string | null => (wait && wait.loose === undefined ? wait.code : null);

/** One statement that does the work of all these, which have the same key. */
function merged(alike: Statement[]): Statement {
  const [first] = alike;
  const [wait] = alike.flatMap((one) => one.wait ?? []).sort((a, b) => (b.loose ?? 0) - (a.loose ?? 0));
  return {
    ...first,
    wait,
    times: first.times && Math.max(...alike.map(({ times = 0 }) => times)),
    body: first.body?.map((_, at) => merged(alike.map(({ body = [] }) => body[at]))),
    comments: [...new Set(alike.flatMap(({ comments = [] }) => comments))],
  };
}

/** How often the first `length` statements come in a row. Only the very first may wait for a sign of its own. */
function roundsOf(statements: Statement[], length: number): number {
  const isSame = (at: number): boolean =>
    keyOf(statements[at]) === keyOf(statements[at - length]) &&
    (signOf(statements[at]) === signOf(statements[at - length]) || (at === length && signOf(statements[at]) === null));
  let at = length;
  while (at < statements.length && isSame(at)) at++;
  return Math.floor(at / length);
}

export function withLoops(statements: Statement[]): Statement[] {
  if (statements.length === 0) return [];
  const [length, times] = Array.from({ length: statements.length >> 1 }, (_, at) => [
    at + 1,
    roundsOf(statements, at + 1),
  ])
    .filter(([length, times]) => times >= (length === 1 ? LEAST_REPEATS_OF_ONE : 2))
    .reduce((best, loop) => (loop[0] * loop[1] > best[0] * best[1] ? loop : best), [1, 1]);
  const [[first], rest] = [statements, withLoops(statements.slice(length * times))];
  if (times === 1) return [first, ...rest];
  const isOwnWait = signOf(first) !== signOf(statements[length]);
  const all = [isOwnWait ? { ...first, wait: undefined } : first, ...statements.slice(1, length * times)];
  const body = all.slice(0, length).map((_, place) => merged(all.filter((_, at) => at % length === place)));
  return [{ times, body: withLoops(body), wait: isOwnWait ? first.wait : undefined }, ...rest];
}

export function linesOf(statements: Statement[], depth = 0): string[] {
  return statements.flatMap(({ code, times, body, wait, isRun, comments = [] }) => {
    const counter = isRun ? 'tap' : `round${depth || ''}`;
    const head = !code
      ? `for (let ${counter} = 0; ${counter} < ${times}; ${counter}++)`
      : isRun
        ? code.replace(TIMES, String(times))
        : code;
    const inner = body ? linesOf(body, depth + Number(Boolean(times))) : [];
    const own =
      inner.length > 1 ? [`${head} {`, ...inner.map((line) => `  ${line}`), '}'] : [[head, ...inner].join(' ')];
    return [...(wait ? [wait.code] : []), ...comments.map((comment) => `// ${comment}`), ...own];
  });
}
