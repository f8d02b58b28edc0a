// Which of a script's tasks a recording vouches for.
import type { ScriptProgress } from '../../core/bot.ts';

/**
 * A task counts once it has made a step and then ended well, or gone round an endless loop. The steps of a `goTo` count
 * only in a task that does nothing else, as one that looks and finds nothing to do has not shown what it would do.
 */
export class TaskCredit {
  readonly tasks: Set<string> = new Set();
  #running: { name: string; done: number; hasStepped: boolean; hasOwnStep: boolean; hasOwnWait: boolean } | null = null;
  #hasEndedOne = false;
  #isCutInto: boolean;

  /** A clip may begin within a task, and does not show what that did before. */
  constructor(isClip: boolean) {
    this.#isCutInto = isClip;
  }

  /** Whether a task has made steps, and come to its end. */
  get hasEndedOne(): boolean {
    return this.#hasEndedOne;
  }

  /** Some task has been done, and no other has made a step since. */
  get isBetweenTasks(): boolean {
    return this.#hasEndedOne && !this.#running?.hasStepped;
  }

  noteStep({ isInterrupted, isOnTheWay }: ScriptProgress): void {
    if (!this.#running || isInterrupted) return;
    this.#running.hasStepped = true;
    this.#running.hasOwnStep ||= !isOnTheWay;
  }

  follow({ tasks, rounds, want, isInterrupted, isOnTheWay }: ScriptProgress): void {
    const before = this.#running;
    const now = tasks.find(({ phase }) => phase === 'running');
    const hasEnded = tasks.some(({ name, done }) => name === before?.name && done > before.done);
    if (before?.hasStepped && (hasEnded || rounds > 0)) {
      this.#hasEndedOne = true;
      if (before.hasOwnStep || !before.hasOwnWait) this.tasks.add(before.name);
    }
    if (now?.name !== before?.name)
      this.#running = now ? { ...now, hasStepped: false, hasOwnStep: false, hasOwnWait: this.#isCutInto } : null;
    this.#isCutInto = false;
    if (this.#running && want !== null && !isInterrupted && !isOnTheWay) this.#running.hasOwnWait = true;
  }
}

/**
 * A play does not say which task it is of, so the script is started at each in turn, and goes on in the order written.
 * `first` is the start that passed, or else the one that got furthest.
 */
export async function tasksOfPlay(
  all: readonly { name: string; acts: boolean }[],
  startAt: (task: string) => Promise<{ made: number; tasks?: string[]; failure: { actual: unknown } | null }>,
): Promise<{ first: string; tasks: string[] }> {
  const played = new Set<string>();
  let best = { first: all[0].name, reach: -1 };
  for (const { name, acts } of all) {
    if (!acts || played.has(name)) continue;
    const { made, tasks = [], failure } = await startAt(name);
    for (const task of tasks) played.add(task);
    // A task that found something to click is likelier to be the one that was meant.
    const reach = failure ? made + (failure.actual ? 0.5 : 0) : Number.POSITIVE_INFINITY;
    if (reach > best.reach) best = { first: name, reach };
  }
  return { first: best.first, tasks: all.map(({ name }) => name).filter((name) => played.has(name)) };
}
