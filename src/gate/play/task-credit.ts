// Which of a script's tasks a recording vouches for.
import type { ScriptProgress } from '../../core/bot.ts';

/** A task counts once it has made a step and then ended well, or gone round an endless loop. */
export class TaskCredit {
  readonly tasks: Set<string> = new Set();
  #running: { name: string; done: number; hasStepped: boolean } | null = null;

  /** Some task has been done, and no other has made a step since. */
  get isBetweenTasks(): boolean {
    return this.tasks.size > 0 && !this.#running?.hasStepped;
  }

  noteStep(): void {
    if (this.#running) this.#running.hasStepped = true;
  }

  follow({ tasks, rounds }: ScriptProgress): void {
    const before = this.#running;
    const now = tasks.find(({ phase }) => phase === 'running');
    const hasEnded = tasks.some(({ name, done }) => name === before?.name && done > before.done);
    if (before?.hasStepped && (hasEnded || rounds > 0)) this.tasks.add(before.name);
    if (now?.name !== before?.name) this.#running = now ? { name: now.name, done: now.done, hasStepped: false } : null;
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
  let best = { first: all[0].name, merit: -1 };
  for (const { name, acts } of all) {
    if (!acts || played.has(name)) continue;
    const { made, tasks = [], failure } = await startAt(name);
    for (const task of tasks) played.add(task);
    // A task that found something to click is likelier to be the one that was meant.
    const merit = failure ? made + (failure.actual ? 0.5 : 0) : Number.POSITIVE_INFINITY;
    if (merit > best.merit) best = { first: name, merit };
  }
  return { first: best.first, tasks: all.map(({ name }) => name).filter((name) => played.has(name)) };
}
