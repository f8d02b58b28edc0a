import { Random } from '../../core/random.ts';
import type { Settings } from './options.ts';
import type { Result, Side } from './record.ts';

export const ROAD_LENGTH = 56;
const MOST_WINS = 99;
const TIE_CHANCE = 0.12;
const COVERS = ['whole', 'whole', 'whole', 'left', 'right', 'bottom'] as const;
/** Keeps the draws for rounds, hands and the scoreboard apart. */
export const STREAM = { opening: 1, round: 2, hand: 3, wander: 4 } as const;

export interface Notice {
  fromMs: number;
  toMs: number;
  cover: (typeof COVERS)[number];
}

/** A round as it is fated to go. Its times are on the table's own clock, which stops while the table is frozen. */
export interface Round {
  number: number;
  timerStart: number;
  startMs: number;
  zeroMs: number;
  resultMs: number;
  endMs: number;
  result: Result;
  reset: boolean;
  /** The win counts and the latest results, as the round begins. */
  counts: Record<Side, number>;
  road: string;
  notice: Notice | null;
}

type Opening = Pick<Round, 'number' | 'startMs' | 'reset' | 'counts' | 'road'>;

export const WINNING_SIDE: Record<Result, Side | null> = { B: 'red', P: 'blue', T: null };

export function countsAfter({ counts, result }: Round): Record<Side, number> {
  return { blue: counts.blue + Number(result === 'P'), red: counts.red + Number(result === 'B') };
}

export function roadAfter({ road, result }: Round): string {
  // A full road loses its oldest half, so that beads keep their rows.
  return (road.length < ROAD_LENGTH ? road : road.slice(ROAD_LENGTH / 2)) + result;
}

const drawResult = (random: Random): Result => (random.chance(TIE_CHANCE) ? 'T' : random.pick(['B', 'P'] as const));

/** The first second of a round is never covered, so that its start can always be seen. */
function drawNotice(random: Random, startMs: number, zeroMs: number): Notice {
  const lengthMs = Math.min(random.integer(700, 1800), zeroMs - startMs - 1000);
  const fromMs = random.integer(startMs + 1000, zeroMs - lengthMs);
  return { fromMs, toMs: fromMs + lengthMs, cover: random.pick(COVERS) };
}

/** Makes one table's rounds, each from the seed and the round before it. */
export class Dealer {
  readonly #settings: Settings;
  readonly #table: number;
  readonly #timerStart: number;
  /** One entry a round, such as "B" or "RB". */
  readonly #script: string[];
  readonly #resetsOnRepeat: boolean;

  constructor(settings: Settings, table: number) {
    const script = settings.results[(table - 1) % settings.results.length] ?? '';
    this.#settings = settings;
    this.#table = table;
    this.#timerStart = settings.roundSeconds[(table - 1) % settings.roundSeconds.length];
    this.#script = script.match(/R*[BPT]/g) ?? [];
    this.#resetsOnRepeat = script.endsWith('R');
  }

  /** The table is found in play: some rounds lie behind it, and its countdown has at least 2 seconds left. */
  first(): Round {
    const random = new Random(this.#settings.seed, STREAM.opening, this.#table);
    const past = Array.from({ length: random.integer(6, 52) }, () => drawResult(random));
    const wins = (result: Result): number => past.filter((other) => other === result).length;
    const aheadMs = Math.round((this.#table - 1) * this.#settings.staggerSeconds * 1000);
    const startMs = 0 - (aheadMs % ((this.#timerStart - 2) * 1000 + 1));
    return this.#deal({
      number: 1,
      startMs,
      reset: false,
      counts: { blue: wins('P'), red: wins('B') },
      road: past.join(''),
    });
  }

  after(previous: Round): Round {
    const reset = this.#resetsAfter(previous);
    const counts = reset ? { blue: 0, red: 0 } : countsAfter(previous);
    const road = reset ? '' : roadAfter(previous);
    return this.#deal({ number: previous.number + 1, startMs: previous.endMs, reset, counts, road });
  }

  /** Chance never resets after a tie, where a watcher could not tell the tie from a hidden win. */
  #resetsAfter(previous: Round): boolean {
    const { scoring, seed, resetRate } = this.#settings;
    if (scoring === 'points') return false;
    const { blue, red } = countsAfter(previous);
    const step = previous.number % this.#script.length;
    if (Math.max(blue, red) >= MOST_WINS || this.#script[step]?.startsWith('R')) return true;
    if (step === 0 && this.#resetsOnRepeat) return true;
    return previous.result !== 'T' && new Random(seed, STREAM.opening, this.#table, previous.number).chance(resetRate);
  }

  #deal({ number, startMs, reset, counts, road }: Opening): Round {
    const { seed, dealingSeconds, noticeRate } = this.#settings;
    const random = new Random(seed, STREAM.round, this.#table, number);
    const drawn = drawResult(random);
    const result = (this.#script[(number - 1) % this.#script.length]?.at(-1) as Result | undefined) ?? drawn;
    const zeroMs = startMs + this.#timerStart * 1000;
    const dealingMs = Math.round(1000 * (dealingSeconds ?? random.between(5, 7)));
    const resultMs = zeroMs + Math.round(dealingMs * random.between(0.45, 0.6));
    const notice = random.chance(noticeRate) ? drawNotice(random, startMs, zeroMs) : null;
    const endMs = zeroMs + dealingMs;
    return {
      number,
      timerStart: this.#timerStart,
      startMs,
      zeroMs,
      resultMs,
      endMs,
      result,
      reset,
      counts,
      road,
      notice,
    };
  }
}
