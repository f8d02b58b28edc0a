import type { TablesOptions } from '../../../arena/index.ts';
import { Random } from '../../../core/random.ts';
import type { Fault } from './faults.ts';
import { STILL_SKIN } from './pictures.ts';

const FAULTY_MS = 15 * 60_000;
/** Long enough to learn three wins and bet on a table with 25 s rounds. */
const CALM_MS = 4 * 60_000;
const STARTING_SCORE = 20_000;
const HISTORIES = ['BBB', 'BBP', 'BPB', 'BPP', 'PBB', 'PBP', 'PPB', 'PPP'];

/** Keeps the draws of each part of a run apart, so that a change to one leaves the others as they were. */
export const STREAM = { scenario: 1, episodes: 2, frames: 3, clicks: 4, misreads: 5 } as const;

export interface Limits {
  targetScore?: number;
  floorScore?: number;
  maxBets?: number;
  maxLosingStreak?: number;
  maxMinutes?: number;
}

/** All that a seed decides about one run. */
export interface Scenario {
  seed: number;
  game: TablesOptions;
  patterns: string;
  limits: Limits;
  faults: Fault[];
  /** How often faults strike, where 1 is usual. */
  harshness: number;
  /** From here on there is no fault but a busy CPU and video, which excuse nothing. */
  calmFromMs: number;
  endMs: number;
}

export function drawPatterns(random: Random, share: number): string {
  return HISTORIES.filter(() => random.chance(share))
    .map((history) => `${history}-${random.pick(['B', 'P'])}`)
    .join(';');
}

/** Short rounds have no notices, which could cover all of their few seconds of betting. */
const TIMINGS: TablesOptions[] = [
  {},
  { noticeRate: 0.6 },
  { roundSeconds: 15, staggerSeconds: 0, dealingSeconds: 5 },
  { roundSeconds: [9, 10, 12, 15, 20, 25], noticeRate: 0 },
  { roundSeconds: 10, staggerSeconds: 0, dealingSeconds: 5, noticeRate: 0 },
];

function drawLimits(random: Random): Limits {
  const distance = 100 * random.integer(3, 15);
  return random.pick<Limits>([
    { targetScore: STARTING_SCORE + distance, floorScore: STARTING_SCORE - distance },
    { targetScore: STARTING_SCORE + distance },
    { floorScore: STARTING_SCORE - distance },
    { maxBets: random.integer(1, 100) },
    { maxLosingStreak: random.integer(3, 8) },
    { maxMinutes: random.integer(3, 18) },
  ]);
}

/** A run with only some of the faults reaches states that a run with all of them never gets to. */
function drawFaults(random: Random, allowed: Fault[]): Fault[] {
  const share = random.pick([0, 0.3, 0.6, 0.6, 1, 1]);
  const faults = allowed.filter((fault) => random.chance(share) || (share === 0 && fault === 'cpu'));
  return faults.length > 0 ? faults : allowed;
}

export function drawScenario(seed: number, allowed: Fault[]): Scenario {
  const random = new Random(seed, STREAM.scenario);
  const game: TablesOptions = {
    ...random.pick(TIMINGS),
    seed,
    skin: STILL_SKIN,
    startingScore: STARTING_SCORE,
    scoring: random.pick(['wins', 'wins', 'points'] as const),
    chip: random.chance(0.3),
    resetRate: random.pick([0.03, 0.1]),
  };
  const patterns = drawPatterns(random, random.pick([0.5, 1]));
  const limits = random.chance(0.35) ? drawLimits(random) : {};
  const harshness = random.pick([0.3, 1, 3]);
  const faults = drawFaults(random, allowed);
  const calmFromMs = faults.some((fault) => fault !== 'cpu' && fault !== 'video') ? FAULTY_MS : 0;
  return { seed, game, patterns, limits, faults, harshness, calmFromMs, endMs: FAULTY_MS + CALM_MS };
}
