import { inspect } from 'node:util';

const LONGEST_VALUE = 200;

/** A bot broke one of the rules. The message goes on from the function's name, as in "`step` gives ...". */
export class BotRuleError extends Error {
  readonly nextStep: string;

  constructor(deed: string, nextStep: string) {
    super(deed);
    this.nextStep = nextStep;
  }
}

/** A broken rule that would make a replay differ from the run. */
export function unrepeatable(deed: string, nextStep: string): BotRuleError {
  return new BotRuleError(`${deed}, so it could not be replayed`, nextStep);
}

/** Turns what a bot threw, or a rule that it broke, into the error to show. `during` is such as "`step`". */
export type Blame = (error: unknown, during: string) => Error;

export function quote(value: unknown): string {
  const text = inspect(value, { breakLength: Number.POSITIVE_INFINITY, compact: true, depth: 2 });
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}
