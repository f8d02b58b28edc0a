/** B is red and P is blue. */
export type Side = 'B' | 'P';
export type Winner = Side | 'T';

export const HISTORY_LENGTH = 3;
export const COLOUR_OF = { B: 'red', P: 'blue' } as const;

export class PatternError extends Error {
  /** Counted from 1, in the text as it was typed. */
  readonly position: number;

  constructor(cause: string, position: number) {
    super(`${cause} at position ${position}`);
    this.position = position;
  }
}

const RULE_SHAPE = [/[BP]/, /[BP]/, /[BP]/, /-/, /[BP]/];

function parseRule(text: string, offset: number): string {
  const marks = [...text.matchAll(/\S/gu)].map((found) => ({
    mark: found[0].toUpperCase(),
    at: offset + found.index + 1,
  }));
  for (const [index, shape] of RULE_SHAPE.entries()) {
    const { mark, at } = marks[index] ?? { mark: '', at: offset + text.trimEnd().length + 1 };
    const wanted = index === HISTORY_LENGTH ? '"-"' : 'B or P';
    if (!shape.test(mark))
      throw new PatternError(`expected ${wanted} but found ${mark ? `"${mark}"` : 'the end of the rule'}`, at);
  }
  const extra = marks[RULE_SHAPE.length];
  if (extra) throw new PatternError(`expected ";" but found "${extra.mark}"`, extra.at);
  return marks.map(({ mark }) => mark).join('');
}

/** Checks patterns such as `bbp-p; BPB-B;` and returns them in their plain form, `BBP-P;BPB-B`. */
export function normalisePatterns(text: string): string {
  const rules = new Map<string, string>();
  for (const found of text.matchAll(/[^;\s][^;]*/g)) {
    const rule = parseRule(found[0], found.index);
    const history = rule.slice(0, HISTORY_LENGTH);
    const earlier = rules.get(history) ?? rule;
    if (earlier !== rule) throw new PatternError(`${earlier} conflicts with ${rule}`, found.index + 1);
    rules.set(history, rule);
  }
  return [...rules.values()].join(';');
}

/** The rule for the last three wins, oldest first. `patterns` must be in their plain form. */
export function matchPattern(patterns: string, history: string): { pattern: string; side: Side } | null {
  const at = history.length === HISTORY_LENGTH ? patterns.indexOf(`${history}-`) : -1;
  if (at < 0) return null;
  const pattern = patterns.slice(at, at + RULE_SHAPE.length);
  return { pattern, side: pattern.at(-1) as Side };
}

/** A tie leaves the history as it is. An unknown result empties it, so learning starts again. */
export function historyAfter(history: string, winner: Winner | null): string {
  if (winner === null) return '';
  return winner === 'T' ? history : (history + winner).slice(-HISTORY_LENGTH);
}

export function outcomeOf(side: Side, winner: Winner): 'correct' | 'incorrect' | 'tie' {
  if (winner === 'T') return 'tie';
  return winner === side ? 'correct' : 'incorrect';
}
