import { Random } from '../../core/random.ts';
import type { Action } from '../game.ts';
import { type Cast, HOOKED_MS, planCast } from './cast.ts';
import { type PondOptions, type PondSettings, settingsFor } from './options.ts';

/** How long the line takes to come in. The rod takes no input meanwhile. */
export const RETRIEVE_MS = 450;
/** A line whose fish has gone comes in by itself after this long. */
const SLACK_LINE_MS = 1500;
export const ROD_KEY = 'Space';

/** `early` and `late` are reels before and after the fish held on. `missed` is no reel at all. */
export type Outcome = 'caught' | 'early' | 'late' | 'missed';

/** A cast, and how it ends unless someone reels sooner. */
export interface Line extends Cast {
  endMs: number;
  outcome: Outcome;
}

export interface PondRecord {
  totals: Record<'casts' | Outcome, number>;
  /** `biteMs` is null if the line came in first, and `endMs` and `outcome` are null while it is out. */
  casts: { castMs: number; biteMs: number | null; faint: boolean; endMs: number | null; outcome: Outcome | null }[];
  /** `heldMs` is null while the key is down. */
  keys: { key: string; ms: number; heldMs: number | null }[];
}

/** Space or a click casts, and the next one reels. */
export class PondRules {
  readonly settings: PondSettings;
  readonly #lines: Line[] = [];
  readonly #keys: PondRecord['keys'] = [];

  constructor(options: PondOptions = {}) {
    this.settings = settingsFor(options);
  }

  act(action: Action): void {
    if (action.type === 'keyUp') {
      const press = this.#keys.findLast(({ key, heldMs }) => key === action.key && heldMs === null);
      if (press) press.heldMs = action.ms - press.ms;
    }
    if (action.type === 'keyDown') this.#keys.push({ key: action.key, ms: action.ms, heldMs: null });
    const worksRod = action.type === 'click' || (action.type === 'keyDown' && action.key === ROD_KEY);
    if (worksRod && !this.settings.angler) this.#workRod(action.ms);
  }

  /** Every line that was cast by then. */
  linesUntil(ms: number): Line[] {
    while (this.settings.angler && (this.#lines.at(-1)?.castMs ?? -1) <= ms) this.#lines.push(this.#anglersNext());
    return this.#lines.filter(({ castMs }) => castMs <= ms);
  }

  /** The last line that was cast by then. It may have come in since. */
  lineAt(ms: number): Line | undefined {
    return this.linesUntil(ms).at(-1);
  }

  totalsAt(ms: number): PondRecord['totals'] {
    const lines = this.linesUntil(ms);
    const totals = { casts: lines.length, caught: 0, early: 0, late: 0, missed: 0 };
    for (const { endMs, outcome } of lines) if (endMs <= ms) totals[outcome]++;
    return totals;
  }

  record(untilMs: number): PondRecord {
    const casts = this.linesUntil(untilMs).map(({ castMs, bite, endMs, outcome }) => ({
      castMs,
      biteMs: bite.ms <= Math.min(endMs, untilMs) ? bite.ms : null,
      faint: bite.faint,
      ...(endMs <= untilMs ? { endMs, outcome } : { endMs: null, outcome: null }),
    }));
    return { totals: this.totalsAt(untilMs), casts, keys: this.#keys.map((press) => ({ ...press })) };
  }

  #workRod(ms: number): void {
    const line = this.#lines.at(-1);
    if (!line || ms >= line.endMs + RETRIEVE_MS) {
      const cast = planCast(this.settings, this.#lines.length + 1, ms);
      this.#lines.push({ ...cast, endMs: cast.bite.ms + HOOKED_MS + SLACK_LINE_MS, outcome: 'missed' });
    } else if (ms >= line.landMs && ms < line.endMs) {
      line.outcome = ms < line.bite.ms ? 'early' : ms < line.bite.ms + HOOKED_MS ? 'caught' : 'late';
      line.endMs = ms;
    }
  }

  #anglersNext(): Line {
    const number = this.#lines.length + 1;
    const random = new Random(this.settings.seed, 2, number);
    const cast = planCast(this.settings, number, (this.#lines.at(-1)?.endMs ?? 0) + random.integer(900, 1800));
    return { ...cast, endMs: cast.bite.ms + random.integer(550, 900), outcome: 'caught' };
  }
}
