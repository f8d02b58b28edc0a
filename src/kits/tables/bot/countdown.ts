const SECOND_MS = 1000;
/** A value shown for longer than this is a frozen picture, not a countdown. */
const STALLED_MS = 1600;
/** Two readings further apart than this do not bear each other out. */
const LONGEST_PAIR_MS = 3000;
/** Whole seconds hide up to one, and games do not tick exactly. */
const PAIR_SLACK_MS = 1300;
/** A resting 0 looks the same on a page that has hung, so its last moments are not counted as watched. */
const UNNOTICED_HANG_MS = 2000;
const SHORTEST_ROUND_SECONDS = 7;
const STARTS_KEPT = 5;

export interface Sample {
  ms: number;
  value: number;
}

type Pair = [Sample, Sample];

/** What is known of one table's timer. It takes two readings in a row to change it, so one misread changes nothing. */
export interface Countdown {
  /** A click must land while the timer shows more than this. */
  closedAt: number;
  value: number | null;
  /** When `value` was first and last read. */
  sinceMs: number;
  heldMs: number;
  /** When the timer was last seen alive, which a frozen one is not. */
  aliveMs: number;
  /** When `value` is due to fall. A picture that shows it later may be an old one. */
  freshUntilMs: number;
  /** The earliest that this round's timer can reach 0, taking each picture as new. */
  zeroMs: number;
  /** The earliest that it can show `closedAt`, even if the picture has frozen. */
  closesMs: number;
  /** The last reading, believed or not. */
  last: Sample | null;
  /** True if the newest frame was read, and agreed with the reading before. */
  agreed: boolean;
  /** When a 0 was last on show, and whether one has ever stayed until the next round. */
  zeroShownMs: number | null;
  restsAtZero: boolean;
  /** Where the last few rounds were seen to start. Until one has been, the highest value stands in. */
  starts: number[];
  highest: number;
}

export interface CountdownChange {
  /** A round may have gone by unseen, or the timer broke its course. */
  lost: boolean;
  /** The first sighting of a round that is certainly not the one before. */
  began: Sample | null;
}

export function newCountdown(closedAt: number): Countdown {
  return {
    closedAt,
    value: null,
    sinceMs: 0,
    heldMs: 0,
    aliveMs: 0,
    freshUntilMs: 0,
    zeroMs: 0,
    closesMs: 0,
    last: null,
    agreed: false,
    zeroShownMs: null,
    restsAtZero: false,
    starts: [],
    highest: 0,
  };
}

/** A value may be about to fall, and either reading may be the misread one, so this takes the worst of both. */
function earliestZeroMs(samples: Sample[], trustedUntilMs = Number.POSITIVE_INFINITY): number {
  return Math.min(...samples.map(({ ms, value }) => Math.min(ms, trustedUntilMs) + Math.max(0, value - 1) * SECOND_MS));
}

function follows([before, after]: Pair): boolean {
  const elapsedMs = after.ms - before.ms;
  const fallenMs = (before.value - after.value) * SECOND_MS;
  if (elapsedMs > LONGEST_PAIR_MS || fallenMs < 0 || fallenMs > elapsedMs + PAIR_SLACK_MS) return false;
  return after.value === 0 || fallenMs >= elapsedMs - PAIR_SLACK_MS;
}

/** The shortest that a countdown on this table is taken to be. */
export function roundLengthMs({ starts, highest }: Countdown): number {
  return Math.max(SHORTEST_ROUND_SECONDS, Math.min(highest, ...starts)) * SECOND_MS;
}

export function isStalled({ value, sinceMs }: Countdown, ms: number): boolean {
  return value !== 0 && ms - sinceMs > STALLED_MS;
}

/** Whether the newest frame, taken at `ms`, shows a running timer that still allows a bet. */
export function showsOpen(countdown: Countdown, ms: number): boolean {
  return countdown.agreed && (countdown.last?.value ?? 0) > countdown.closedAt && !isStalled(countdown, ms);
}

/** Whether a value could be the timer's now, going by its recent course alone. */
export function fitsCourse(countdown: Countdown, ms: number, value: number): boolean {
  if (countdown.value === null || value > countdown.value) return false;
  if (value === 0) return ms >= countdown.zeroMs;
  const aheadMs = countdown.zeroMs - earliestZeroMs([{ ms, value }]);
  return aheadMs > -SECOND_MS / 2 && aheadMs < SECOND_MS;
}

/** Some games take the timer away while they deal. On a table that is otherwise in sight, that is read as 0. */
function isHiddenForDeal({ value, last, restsAtZero }: Countdown, ms: number): boolean {
  if (restsAtZero || !last || Math.max(value ?? 0, last.value) > 1) return false;
  return ms >= last.ms + last.value * SECOND_MS;
}

/** Takes one frame's reading. `tableInSight` says that the table's other numbers were read. */
export function trackCountdown(
  countdown: Countdown,
  ms: number,
  reading: number | null,
  tableInSight: boolean,
): CountdownChange {
  const unseenMs = ms - Math.max(countdown.zeroMs, countdown.aliveMs - UNNOTICED_HANG_MS);
  const change: CountdownChange = {
    lost: countdown.value !== null && unseenMs >= roundLengthMs(countdown),
    began: null,
  };
  const value = reading ?? (tableInSight && isHiddenForDeal(countdown, ms) ? 0 : null);
  const pair: Pair | null = countdown.last && value !== null ? [countdown.last, { ms, value }] : null;
  if (value !== null) countdown.last = { ms, value };
  if (reading === 0) countdown.zeroShownMs = ms;
  countdown.agreed = pair !== null && follows(pair);
  if (pair && countdown.agreed) believe(countdown, pair, change);
  return change;
}

function believe(countdown: Countdown, pair: Pair, change: CountdownChange): void {
  const [first, now] = pair;
  // The middle one of the old value and the two readings, which a single misread cannot move.
  const value = Math.min(first.value, Math.max(now.value, countdown.value ?? 0));
  if (value !== countdown.value) {
    judgeMove(countdown, pair, value, change);
    countdown.freshUntilMs = countdown.value === null ? first.ms : countdown.heldMs + SECOND_MS;
    countdown.sinceMs = first.ms;
    countdown.value = value;
    countdown.highest = Math.max(countdown.highest, value);
  }
  countdown.heldMs = now.value === value ? now.ms : first.ms;
  if (!isStalled(countdown, now.ms)) countdown.aliveMs = now.ms;

  const zeroMs = earliestZeroMs(pair, countdown.sinceMs + SECOND_MS);
  const closesMs = earliestZeroMs(pair, countdown.freshUntilMs) - countdown.closedAt * SECOND_MS;
  const ranAhead = pair.every((sample) => sample.ms + sample.value * SECOND_MS < countdown.zeroMs);
  if (change.began || ranAhead) Object.assign(countdown, { zeroMs, closesMs });
  else if (value > 0) {
    countdown.zeroMs = Math.max(countdown.zeroMs, zeroMs);
    countdown.closesMs = Math.max(countdown.closesMs, closesMs);
  }
}

function judgeMove(countdown: Countdown, pair: Pair, value: number, change: CountdownChange): void {
  const [first, now] = pair;
  if (countdown.value === null) {
    if (first.value > 0) change.began = { ms: first.ms, value: Math.max(1, value) };
    else countdown.zeroMs = first.ms;
  } else if (value >= countdown.value + 2) {
    change.began = { ms: first.ms, value };
    change.lost ||= now.ms < countdown.zeroMs - SECOND_MS;
    if (!change.lost) learnHabits(countdown, change.began);
  } else if (value > 0) {
    // A timer this far behind its course was either held up or belongs to a later round.
    change.lost ||= earliestZeroMs(pair) - countdown.zeroMs >= roundLengthMs(countdown) - SECOND_MS;
  }
}

function learnHabits(countdown: Countdown, start: Sample): void {
  const justBefore = (ms: number | null): boolean => ms !== null && start.ms - ms <= SECOND_MS;
  if (!justBefore(countdown.heldMs)) return;
  countdown.restsAtZero ||= justBefore(countdown.zeroShownMs);
  countdown.starts = [...countdown.starts, start.value].slice(-STARTS_KEPT);
}
