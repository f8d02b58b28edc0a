import { type Blame, unrepeatable } from './rule-error.ts';
import { CALL_LIMIT_SECONDS, Watchdog } from './watchdog.ts';

const RETURN_NEW_STATE = 'Return a new state, such as `{ ...state, count: 1 }`, or change `copyState(state)`.';
const CHANGED_FROZEN = /read.only|not extensible|Cannot delete property/;

/** Where a bot's code came from. */
export interface BotSource {
  blame: Blame;
  isOwnStack(stack: string): boolean;
  /** The file and line at which an error was made. */
  placeOf?(error: unknown): string;
}

/** Calls a bot's functions, so that one which throws, breaks a rule or hangs is named. */
export class Caller {
  readonly placeOf: BotSource['placeOf'];
  readonly #blame: Blame;
  readonly #watchdog: Watchdog;

  constructor({ blame, isOwnStack, placeOf }: BotSource, limitSeconds = CALL_LIMIT_SECONDS) {
    this.placeOf = placeOf;
    this.#blame = blame;
    this.#watchdog = new Watchdog(limitSeconds, blame, isOwnStack);
  }

  call<Result>(during: string, work: () => Result): Result {
    try {
      return this.#watchdog.call(during, work);
    } catch (error) {
      throw this.blame(error, during);
    }
  }

  /** For a function that may be async. `check` gets its answer. */
  async settle<Given, Result>(
    during: string,
    work: () => Given | Promise<Given>,
    check: (given: Given) => Result,
  ): Promise<Result> {
    try {
      const given = this.#watchdog.call(during, work);
      return check(given instanceof Promise ? await this.#watchdog.wait(during, given) : given);
    } catch (error) {
      throw this.blame(error, during);
    }
  }

  blame(error: unknown, during: string): Error {
    if (!(error instanceof TypeError && CHANGED_FROZEN.test(error.message))) return this.#blame(error, during);
    const broken = unrepeatable('changes its state in place', RETURN_NEW_STATE);
    return this.#blame(Object.assign(broken, { stack: error.stack }), during);
  }
}
