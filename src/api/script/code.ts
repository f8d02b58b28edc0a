import { ALERT, type Effect, type Transition } from '../../core/bot.ts';
import { describeError, InputError } from '../../core/errors.ts';
import { endScript } from './ending.ts';
import { gameOn, type Handler, type Rules } from './game.ts';
import {
  activeThread,
  epochAt,
  quietly,
  type ScriptState,
  type ThreadState,
  type Wait,
  withActiveThread,
} from './state.ts';
import { taskDone } from './tasks.ts';
import { type Round, ScriptSlip, Thread } from './thread.ts';
import { TimeoutError } from './timeout-error.ts';
import { describeWant, tapIn } from './wants.ts';

/** A log this long is no errand's, and each checkpoint would take ever longer to come back from. */
const LONG_LOG = 2000;
const PLACES_KEPT = 20_000;

export interface CodeOptions extends Rules {
  play?: Handler;
  tasks: Record<string, { run: Handler; acts: boolean }>;
  interrupts: Record<string, Handler>;
  placeOf(error: unknown): string;
}

interface Running {
  thread: Thread;
  /** The state's own list, by which it is known that the thread stands where the state does. */
  log: ThreadState['log'];
}

const keyOf = (owner: string | null, { id, want, sinceMs }: Wait): string =>
  `${owner} ${sinceMs} ${id} ${describeWant(want)}`;

/** Keeps a script's running code where the state says that it is, and moves it on. */
export class ScriptCode {
  readonly #options: CodeOptions;
  /** By the interrupt's name, with null for `play` or the task. */
  readonly #running = new Map<string | null, Running>();
  /** Lines stay out of the state, so that a new comment does not make a run differ. */
  readonly #places = new Map<string, string>();

  constructor(options: CodeOptions) {
    this.#options = options;
  }

  /** The file and line at which a wait was begun. */
  placeOf(owner: string | null, wait: Wait): string {
    return this.#places.get(keyOf(owner, wait)) ?? this.#options.placeOf(null);
  }

  /** Null if the code has nothing to do. */
  resume(state: ScriptState): Promise<Transition<ScriptState>> | null {
    const owner = state.interrupt?.name ?? null;
    const saved = activeThread(state);
    if (!saved || state.ending) return null;
    const running = this.#running.get(owner);
    const thread = running?.log === saved.log ? running.thread : null;
    if (thread && saved.due?.length === 0 && !thread.hasStrayed) return null;
    return this.#move(state, owner, saved, thread).catch((error) => {
      if (!(error instanceof ScriptSlip)) throw error;
      throw new InputError(this.#options.placeOf(error), error.message, error.nextStep);
    });
  }

  async #move(
    state: ScriptState,
    owner: string | null,
    saved: ThreadState,
    running: Thread | null,
  ): Promise<Transition<ScriptState>> {
    const thread = running ?? (await this.#runAgain(state, saved));
    thread.checkStill();
    if (!running && saved.due) {
      for (const { id, want } of saved.waits) thread.expect(id, describeWant(want));
      thread.events.length = 0;
      thread.recall.takeChanged();
    }
    thread.recall.lookAt(state.memory.values, epochAt(state, state.ms));
    const before = new Map(saved.due ? thread.waits : []);
    // A round that has ended takes its other waits with it.
    for (const outcome of saved.due ?? [])
      if (!thread.end && thread.waits.get(outcome.id) === before.get(outcome.id)) await thread.settle(outcome);
    for (const round of thread.rounds.splice(0)) await this.#checkRound(state, round);

    const waits = [...thread.waits].map(([id, open]): Wait => {
      const { want, timeoutMs } = open;
      const old = before.get(id) === open ? saved.waits.find((wait) => wait.id === id) : undefined;
      const limit = Number.isFinite(timeoutMs) ? timeoutMs : null;
      const wait = old ?? { id, want: structuredClone(want), timeoutMs: limit, sinceMs: state.ms, waitedMs: 0 };
      this.#places.set(keyOf(owner, wait), this.#options.placeOf(open.origin));
      if (this.#places.size > PLACES_KEPT) this.#places.delete(this.#places.keys().next().value as string);
      return wait;
    });
    const moved: ThreadState = { log: thread.log, loops: thread.loops, answers: thread.recall.answers, waits, due: [] };
    this.#running.set(owner, { thread, log: moved.log });
    const effects: Effect[] = thread.events.splice(0);
    if (saved.log.length < LONG_LOG && moved.log.length >= LONG_LOG) {
      const value = `The script has waited ${LONG_LOG} times, and its state grows with each. Write an endless loop as game.forever.`;
      effects.push({ kind: 'event', name: ALERT, value });
    }
    const values = thread.recall.takeChanged();
    const next = this.#afterMove(values ? { ...state, memory: { ...state.memory, values } } : state, thread, moved);
    return { state: next.state, effects: [...effects, ...next.effects] };
  }

  #afterMove(state: ScriptState, { end, waits }: Thread, moved: ThreadState): Transition<ScriptState> {
    const { interrupt } = state;
    const { placeOf } = this.#options;
    const next = withActiveThread(state, moved);
    if (!end) return quietly(next);
    if ('stop' in end) {
      // Otherwise the next run would repeat a task that ends the run when it is through.
      const done = state.agenda?.running && !interrupt ? taskDone(next) : quietly(next);
      const ended = endScript(done.state, { reason: end.stop, failed: false, isStop: true });
      return { state: ended.state, effects: [...done.effects, ...ended.effects] };
    }
    if ('error' in end) {
      const { error } = end;
      if (error instanceof Error && 'nextStep' in error) throw error;
      const reason = `${placeOf(error)}: ${describeError(error)}`;
      return endScript(next, { reason, failed: true, readsScreen: error instanceof TimeoutError });
    }
    // A tap that ran beside other waits may be left to end with the code.
    const ranBeside = (id: number): boolean =>
      moved.waits.some((wait) => wait.id === id && tapIn(wait.want) && wait.sinceMs < state.ms);
    const [, unawaited] = [...waits].find(([id, { want }]) => want.kind === 'act' && !ranBeside(id)) ?? [];
    if (unawaited) {
      const reason = `${placeOf(unawaited.origin)}: it returned before it could ${describeWant(unawaited.want)}. Put await before that call`;
      return endScript(next, { reason, failed: true });
    }
    if (!interrupt) return endScript(next, { reason: 'the script finished', failed: false });
    return { state: { ...state, interrupt: { ...interrupt, thread: null, clearingMs: 0 } }, effects: [] };
  }

  async #runAgain(state: ScriptState, from: Round['from']): Promise<Thread> {
    const { play, interrupts, tasks } = this.#options;
    const { interrupt, agenda } = state;
    const task = interrupt || !agenda?.running ? undefined : tasks[agenda.running.name];
    const code = interrupt ? interrupts[interrupt.name] : (task?.run ?? play);
    if (!code) {
      const cause = `${interrupt?.name ?? agenda?.running?.name} was running when this was recorded, and the script no longer has it`;
      throw new ScriptSlip(cause, 'Replay it with the script that made it.');
    }
    const thread = new Thread();
    thread.recall.lookAt(state.memory.values, epochAt(state, state.ms));
    await thread.start(() => code(gameOn(thread, this.#options, task?.acts === false ? 'looks' : 'acts')), from);
    return thread;
  }

  /** A checkpoint brings back only what a round was given. Ever more seldom, a round is run again from that alone. */
  async #checkRound(state: ScriptState, { from, deeds, origin }: Round): Promise<void> {
    if (!Number.isInteger(Math.log2(from.loops[from.loops.length - 1].round))) return;
    const again = await this.#runAgain(state, from).catch(() => null);
    if (again?.rounds[0]?.deeds === deeds) return;
    throw new ScriptSlip(
      'a round of `forever` depends on a variable that an earlier round changed, so it could not be replayed',
      'Return that value from the round: `game.forever(async (count) => { ...; return count + 1; }, 0)`.',
      origin,
    );
  }
}
