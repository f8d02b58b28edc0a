import type { BotEvent, Json } from '../../core/bot.ts';
import type { Line, Runner } from './game.ts';
import { Recall } from './recall.ts';
import type { Loop, Outcome, ThreadState, Want } from './state.ts';
import { TimeoutError } from './timeout-error.ts';
import { describeWant, tapIn } from './wants.ts';

/** A script broke a rule that replay needs, so it may not catch this. */
export class ScriptSlip extends Error {
  readonly nextStep: string;

  constructor(cause: string, nextStep: string, origin?: Error) {
    super(cause);
    this.nextStep = nextStep;
    this.stack = origin?.stack;
  }
}

export interface OpenWait {
  want: Want;
  timeoutMs: number;
  /** Its stack holds the script's line. */
  origin: Error;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

export type End = { error: unknown } | { stop: string } | { returned: true };

/** A round of `forever` that has just ended: how to run it again, and all that it did. */
export interface Round {
  from: Pick<ThreadState, 'log' | 'loops' | 'answers'>;
  deeds: string;
  origin: Error;
}

const ONLY_THE_GAME = 'Await only `game`, and use `game.sleep` for a pause. Load files at the top of the module.';
const MOST_OPEN_WAITS = 1000;
const NEVER = (): Promise<never> => new Promise(() => {});

/** Lets promises run as far as they can, and lets no timer or file in between. */
async function runPromises(): Promise<void> {
  await null;
  await new Promise((resolve) => process.nextTick(resolve));
}

/** A script's code as it runs. It moves only within `start` and `settle`. */
export class Thread implements Runner {
  log: Outcome[] = [];
  loops: Loop[] = [];
  readonly waits = new Map<number, OpenWait>();
  /** Whoever takes these empties the list. */
  readonly events: BotEvent[] = [];
  readonly rounds: Round[] = [];
  readonly recall: Recall = new Recall();
  end: End | null = null;
  #savedLoops: readonly Loop[] = [];
  #deeds: string[] = [];
  #nextId = 0;
  #isMoving = false;
  #slip: ScriptSlip | null = null;
  #lastOrigin: Error | undefined;

  /** Runs the code from its top, and answers its waits from the log. */
  async start(code: () => unknown, { log, loops, answers }: Round['from']): Promise<void> {
    this.#savedLoops = loops;
    if (log.length > 0 || answers.count > 0) this.recall.repeat(answers);
    await this.#move(() => {
      (async () => code())().then(
        () => this.#finish({ returned: true }),
        (error) => this.#finish({ error }),
      );
    });
    for (const outcome of log) await this.settle(outcome);
    this.#savedLoops = [];
    this.recall.endRepeat();
  }

  /** Throws unless the code is waiting for just this. */
  expect(id: number, want: string): OpenWait {
    const wait = this.waits.get(id);
    const now = wait && describeWant(wait.want);
    if (wait && now === want) return wait;
    throw new ScriptSlip(
      `the script was to ${want} here when this was recorded, and would now ${now ?? 'go another way'}`,
      'Replay it with the script that made it, or use a recording that starts at the top of the script.',
      wait?.origin ?? this.#lastOrigin,
    );
  }

  async settle(outcome: Outcome): Promise<void> {
    const wait = this.expect(outcome.id, outcome.want);
    this.waits.delete(outcome.id);
    this.log = [...this.log, outcome];
    this.#lastOrigin = wait.origin;
    await this.#move(() => {
      // The script gets a copy, since the log is frozen.
      if (!('failure' in outcome)) return wait.resolve(structuredClone(outcome.value));
      const error = new (outcome.isTimeout ? TimeoutError : Error)(outcome.failure);
      wait.reject(Object.assign(error, { stack: wait.origin.stack }));
    });
  }

  /** Whether the code has moved by itself, as it does when a fetch or a file answers. */
  get hasStrayed(): boolean {
    return this.#slip !== null;
  }

  checkStill(): void {
    if (this.#slip) throw this.#slip;
  }

  ask(want: Want, timeoutMs: number, origin: Error = new Error()): Promise<unknown> {
    this.#note(describeWant(want), origin);
    if (this.end) return NEVER();
    if (this.waits.size >= MOST_OPEN_WAITS)
      throw new RangeError(`${MOST_OPEN_WAITS} waits are open at once. Is an await missing in a loop?`);
    return new Promise((resolve, reject) =>
      this.waits.set(this.#nextId++, { want, timeoutMs, origin, resolve, reject }),
    );
  }

  here<Result>(work: (line: Line) => Result): Result {
    const origin = new Error();
    return work({
      ask: (want, timeoutMs) => this.ask(want, timeoutMs, origin),
      blame: (error) => Object.assign(error, { stack: origin.stack }),
    });
  }

  emit(event: BotEvent): void {
    this.#note(JSON.stringify(event), new Error());
    if (!this.end) this.events.push(event);
  }

  stop(reason: string): Promise<never> {
    this.#finish({ stop: reason });
    return NEVER();
  }

  async forever(round: (kept: never) => Promise<unknown>, first?: Json): Promise<never> {
    const origin = new Error();
    const tap = [...this.waits.values()].find(({ want }) => tapIn(want));
    if (tap)
      throw new ScriptSlip('`forever` would end this tap', 'Await the tap, or begin it in each round.', tap.origin);
    const [depth, logged, firstId] = [this.loops.length, this.log.length, this.#nextId];
    const asked = this.recall.answers.count;
    let loop = this.#savedLoops[depth] ?? { round: 0, kept: first };
    for (;;) {
      this.loops = [...this.loops.slice(0, depth), loop];
      this.log = this.log.slice(0, logged);
      this.waits.clear();
      this.recall.backTo(asked);
      [this.#nextId, this.#deeds] = [firstId, []];
      const answer = await round(structuredClone(loop.kept) as never);
      if (this.log.length === logged)
        throw new ScriptSlip('a round of `forever` waited for nothing', 'Await the game in every round.', origin);
      const kept = first === undefined ? undefined : (answer as Json);
      const deeds = JSON.stringify([this.#deeds, kept]);
      this.rounds.push({ from: { log: this.log, loops: this.loops, answers: this.recall.answers }, deeds, origin });
      loop = { round: loop.round + 1, kept };
      this.recall.endRepeat();
      this.#savedLoops = [];
    }
  }

  #note(deed: string, origin: Error): void {
    this.#lastOrigin = origin;
    if (this.loops.length > 0) this.#deeds.push(deed);
    if (!this.#isMoving) this.#slip ??= this.#foreignAwait();
  }

  #finish(end: End): void {
    if (!this.#isMoving) this.#slip ??= this.#foreignAwait();
    this.end ??= end;
  }

  async #move(push: () => void): Promise<void> {
    this.checkStill();
    this.#isMoving = true;
    push();
    await runPromises();
    this.#isMoving = false;
    if (!this.end && this.waits.size === 0) throw this.#foreignAwait();
  }

  #foreignAwait(): ScriptSlip {
    const where = this.#lastOrigin ? 'near this line' : 'before its first use of `game`';
    const cause = `${where}, the script awaits something other than the game, such as a timer, a fetch or a file, so it could not be replayed`;
    return new ScriptSlip(cause, ONLY_THE_GAME, this.#lastOrigin);
  }
}
