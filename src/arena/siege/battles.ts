import { InputError } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';
import type { Screen, StatName } from './layout.ts';

export interface SiegeOptions {
  seed?: number;
  /** Such as "VDA", repeated: victory, defeat, abandoned, frozen, crashed. */
  endings?: string;
  /** How long a battle is played. Left out, each takes 5 to 9 seconds. */
  playSeconds?: number;
  /** The menu and the result screen wait for a click, for up to an hour. */
  waits?: boolean;
}

const OUTCOMES = { V: 'victory', D: 'defeat', A: 'abandoned', F: 'stuck', C: 'crashed' } as const;
const USUAL_ENDINGS = 'VVVVDDDDAFC';
const LENGTHS_MS = { menu: 2000, loading: 1500, pause: 1600, result: 5000, fault: 7000, wait: 3_600_000 };
const PAUSE_RATE = 0.5;

export type Outcome = (typeof OUTCOMES)[keyof typeof OUTCOMES];

export interface Phase {
  /** Null is the blank canvas after a crash. */
  screen: Screen | null;
  fromMs: number;
  toMs: number;
  /** How long the battle had been played when this began. */
  playedMs: number;
  /** Whether the armies move. */
  running: boolean;
}

export interface Battle {
  number: number;
  outcome: Outcome;
  /** A duration is in seconds. */
  stats: Record<StatName, number>;
  phases: Phase[];
  fromMs: number;
  toMs: number;
}

function statsOf(random: Random): Battle['stats'] {
  // Even over the number of digits, so that short and long numbers are both common.
  const upTo = (most: number): number => Math.floor((most + 1) ** random.next()) - Number(random.chance(0.3));
  return {
    units_built: upTo(2500),
    units_lost: upTo(1500),
    units_killed: upTo(2500),
    buildings_built: upTo(200),
    buildings_lost: upTo(90),
    buildings_destroyed: upTo(150),
    gold_gathered: upTo(2_000_000),
    wood_gathered: upTo(400_000),
    food_gathered: upTo(400_000),
    game_duration: random.integer(45, 5400),
  };
}

type Part = [screen: Phase['screen'], lengthMs: number, running?: boolean];

function partsOf(outcome: Outcome, playMs: number, pauses: boolean, waits: boolean): Part[] {
  const [menuMs, resultMs] = waits ? [LENGTHS_MS.wait, LENGTHS_MS.wait] : [LENGTHS_MS.menu, LENGTHS_MS.result];
  const half: Part = ['in_game', Math.round(playMs / 2), true];
  const pause: Part = ['paused', LENGTHS_MS.pause];
  const last: Record<Outcome, Part> = {
    victory: ['victory', resultMs],
    defeat: ['defeat', resultMs],
    abandoned: pause,
    stuck: ['in_game', LENGTHS_MS.fault],
    crashed: [null, LENGTHS_MS.fault],
  };
  const play: Part[] = pauses ? [half, pause, half] : [['in_game', playMs, true]];
  return [['main_menu', menuMs], ['loading', LENGTHS_MS.loading], ...play, last[outcome]];
}

/** One battle after another, each made when it is first asked for. Times are those of a game with no clicks. */
export class Battles {
  readonly seed: number;
  readonly #endings: string | undefined;
  readonly #playMs: number | undefined;
  readonly #waits: boolean;
  readonly #battles: Battle[] = [];

  constructor({ seed = 1, endings, playSeconds, waits = false }: SiegeOptions) {
    if (endings !== undefined && !/^[VDAFC]+$/i.test(endings)) {
      const nextStep = 'Use V (victory), D (defeat), A (abandoned), F (freeze) and C (crash), such as VDA.';
      throw new InputError('--endings', `"${endings}" is not a run of endings`, nextStep);
    }
    if (playSeconds !== undefined && !(playSeconds >= 2 && playSeconds <= 3600))
      throw new InputError('--play-seconds', `${playSeconds} is out of range`, 'Give a number from 2 to 3600.');
    this.seed = seed;
    this.#waits = waits;
    this.#endings = endings?.toUpperCase();
    this.#playMs = playSeconds && Math.round(playSeconds * 1000);
  }

  /** Every battle that has begun by `ms`. */
  until(ms: number): Battle[] {
    while ((this.#battles.at(-1)?.toMs ?? 0) <= Math.max(0, ms)) this.#battles.push(this.#next());
    return this.#battles.filter(({ fromMs }) => fromMs <= Math.max(0, ms));
  }

  #next(): Battle {
    const index = this.#battles.length;
    const random = new Random(this.seed, index);
    const letter = this.#endings?.[index % this.#endings.length] ?? random.pick([...USUAL_ENDINGS]);
    const outcome = OUTCOMES[letter as keyof typeof OUTCOMES];
    const parts = partsOf(outcome, this.#playMs ?? random.integer(5000, 9000), random.chance(PAUSE_RATE), this.#waits);
    const fromMs = this.#battles.at(-1)?.toMs ?? 0;
    let [toMs, playedMs] = [fromMs, 0];
    const phases = parts.map(([screen, lengthMs, running = false]) => {
      const phase = { screen, fromMs: toMs, toMs: toMs + lengthMs, playedMs, running };
      toMs += lengthMs;
      if (running) playedMs += lengthMs;
      return phase;
    });
    return { number: index + 1, outcome, stats: statsOf(random), phases, fromMs, toMs };
  }
}
