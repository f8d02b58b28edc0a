import type { Size } from '../../core/geometry.ts';
import { Random } from '../../core/random.ts';
import type { FontName } from '../fonts.ts';
import { type Action, ARENA_PAGE, type ArenaGame, type EventWindow, type Readings } from '../game.ts';
import { NOTHING_READABLE } from '../labels.ts';
import type { Scene, Studio } from '../scene.ts';
import { around, HEAD_RADIUS, HOLES, type Visitor } from './field.ts';
import { createMolesScene } from './scene.ts';

const TURN_MS = 1500;
const UP_MS = 1200;
const BOMB_CHANCE = 0.3;

export interface MolesOptions {
  seed?: number;
}

export interface MolesRecord {
  /** Everything that came up, in order. */
  visitors: (Visitor & { hit: boolean })[];
  /** Clicks that hit nothing. */
  misses: number;
}

/** Six holes. Each turn a mole, to be hit, or a bomb, to be left alone, comes up from one of them. */
export class MolesGame implements ArenaGame<MolesRecord> {
  readonly title: string = 'Reelbot Arena: moles';
  readonly size: Size = { width: 640, height: 400 };
  readonly fonts: FontName[] = ['lilita'];
  readonly #seed: number;
  readonly #hitMs = new Map<number, number>();
  #misses = 0;

  constructor({ seed = 1 }: MolesOptions) {
    this.#seed = seed;
  }

  visitorAt(ms: number): Visitor | null {
    const visitor = this.#visitor(Math.floor(ms / TURN_MS));
    return ms >= visitor.fromMs && ms < visitor.toMs ? visitor : null;
  }

  scoreAt(ms: number): number {
    const hits = [...this.#hitMs].filter(([, hitMs]) => hitMs <= ms);
    return hits.reduce((score, [turn]) => score + (this.#visitor(turn).kind === 'mole' ? 1 : -5), 0);
  }

  act(action: Action): void {
    if (action.type !== 'click') return;
    const visitor = this.visitorAt(action.ms);
    const head = visitor && HOLES[visitor.hole];
    if (visitor && head && Math.hypot(action.x - head.x, action.y - head.y) <= HEAD_RADIUS)
      this.#hitMs.set(visitor.turn, action.ms);
    else this.#misses++;
  }

  readingsAt(ms: number): Readings {
    const visitor = this.visitorAt(ms);
    return Object.fromEntries(
      HOLES.map((_, hole) => [`hole${hole + 1}`, visitor?.hole === hole ? visitor.kind : NOTHING_READABLE]),
    );
  }

  changeTimes(fromMs: number, toMs: number): number[] {
    return this.#visitors(fromMs, toMs).flatMap((visitor) => [visitor.fromMs, visitor.toMs]);
  }

  eventWindows(fromMs: number, toMs: number): EventWindow[] {
    const moles = this.#visitors(fromMs, toMs).filter((visitor) => visitor.kind === 'mole' && visitor.fromMs < toMs);
    return moles.map(({ hole, turn, fromMs: upMs }) => ({
      field: 'mole',
      value: `hole${hole + 1}`,
      fromMs: upMs,
      toMs: (turn + 1) * TURN_MS + TURN_MS - UP_MS,
      watchFromMs: upMs,
    }));
  }

  record(untilMs: number): MolesRecord {
    const visitors = this.#visitors(0, untilMs).filter(({ fromMs }) => fromMs <= untilMs);
    return {
      visitors: visitors.map((visitor) => ({ ...visitor, hit: this.#hitMs.has(visitor.turn) })),
      misses: this.#misses,
    };
  }

  profile(): object {
    return {
      version: 2,
      bot: './bot.ts',
      page: ARENA_PAGE,
      size: this.size,
      holes: HOLES.map((head) => around(head, 24)),
    };
  }

  createScene(studio: Studio): Scene {
    return createMolesScene(this, studio);
  }

  #visitor(turn: number): Visitor {
    const random = new Random(this.#seed, turn);
    const endMs = (turn + 1) * TURN_MS;
    const [hole, kind] = [random.integer(0, HOLES.length - 1), random.chance(BOMB_CHANCE) ? 'bomb' : 'mole'] as const;
    return { turn, hole, kind, fromMs: endMs - UP_MS, toMs: this.#hitMs.get(turn) ?? endMs };
  }

  #visitors(fromMs: number, toMs: number): Visitor[] {
    const first = Math.max(0, Math.floor(fromMs / TURN_MS) - 1);
    return Array.from({ length: Math.floor(toMs / TURN_MS) - first + 1 }, (_, at) => this.#visitor(first + at));
  }
}
