import type { Step } from '../core/loop.ts';
import { troublesIn } from '../live/troubles.ts';

const KEPT_TROUBLES = 60;
const FAILURES_TO_LOSE = 2;

/** All the alerts of one wording. */
export interface Trouble {
  text: string;
  /** Of the latest. */
  epochMs: number;
  count: number;
  /** What it told of has been seen to end. */
  isOver: boolean;
}

export interface Health {
  troubles: Trouble[];
  /** Since when no picture of the game has come, and why. */
  lost: { epochMs: number; reason: string } | null;
  /** When it last came back. */
  backEpochMs: number | null;
}

function lossIn({ input, pacing }: Step): string | null {
  if (input.kind === 'page' && input.event !== 'ready' && input.event !== 'moved') return `the page ${input.event}`;
  return input.kind === 'captureFailed' && pacing.failuresInARow >= FAILURES_TO_LOSE ? input.reason : null;
}

/** Follows whether a run still has its game, and which of its alerts still hold. */
export class HealthWatch {
  readonly shown: Health = { troubles: [], lost: null, backEpochMs: null };
  /** By each trouble's text: the kind of input, or the name of the event, that ends it. */
  readonly #endings = new Map<string, string>();

  onStep(step: Step): void {
    const { input, effects } = step;
    const [health, reason] = [this.shown, lossIn(step)];
    if (reason) health.lost ??= { epochMs: Date.now(), reason };
    if (health.lost && input.kind === 'alert') health.lost.reason = input.text;
    if (health.lost && input.kind === 'frame') Object.assign(health, { lost: null, backEpochMs: Date.now() });
    const events = effects.flatMap((effect) => (effect.kind === 'event' ? effect.name : []));
    const happened = [input.kind === 'actionResult' ? input.status : input.kind, ...events];
    for (const trouble of health.troubles) trouble.isOver ||= happened.includes(this.#endings.get(trouble.text) ?? '');
    const resumed = events.find((name) => name.endsWith('.paused'))?.replace(/paused$/, 'resumed');
    const ending = health.lost ? 'frame' : input.kind === 'actionResult' ? 'done' : resumed;
    for (const text of troublesIn(step)) this.#raise(text, ending);
  }

  #raise(text: string, ending: string | undefined): void {
    const { troubles } = this.shown;
    const at = troubles.findIndex((trouble) => trouble.text === text);
    const [before] = at < 0 ? [] : troubles.splice(at, 1);
    troubles.push({ text, epochMs: Date.now(), count: (before?.count ?? 0) + 1, isOver: false });
    this.#endings.set(text, ending ?? '');
    for (const old of troubles.splice(0, troubles.length - KEPT_TROUBLES)) this.#endings.delete(old.text);
  }
}
