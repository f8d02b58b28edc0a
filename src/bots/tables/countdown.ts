/** A click must land while the timer shows more than this. */
export const CLOSED_AT = 6;

/** A value shown for longer than this is a frozen picture, not a countdown. */
const STALLED_MS = 1600;
const LONGEST_PAIR_MS = 3000;
/** How much later than expected a timer may run before it is taken for another round's. */
const OFF_COURSE_MS = 2500;
/** No round is taken to be longer than this when asking whether one could have been missed. */
const USUAL_ROUND_SECONDS = 15;
/** Some games hide the timer while they deal. It may stay away this much longer than in games that show a 0. */
const HIDDEN_DEALING_MS = 30_000;

interface Sample {
  ms: number;
  value: number;
}

/** What is known of one table's timer. It moves only when two frames in a row agree, so one misread changes nothing. */
export interface Countdown {
  value: number | null;
  /** When `value` was first seen. */
  sinceMs: number;
  /** When `value` was last seen. */
  heldMs: number;
  /** When the timer was last seen alive, which a frozen one is not. */
  seenMs: number;
  /** The earliest that this round's timer can reach 0. */
  zeroMs: number;
  /** The last reading, believed or not. */
  last: Sample | null;
  /** True if the newest frame was read, and agreed with the one before. */
  agreed: boolean;
  showsZero: boolean;
  shortestSeconds: number;
}

/** `rejoined`: the first sighting, or one after which the round before cannot be vouched for. */
export type CountdownChange = { kind: 'newRound' | 'rejoined'; first: Sample } | null;

export function newCountdown(): Countdown {
  return {
    value: null,
    sinceMs: 0,
    heldMs: 0,
    seenMs: 0,
    zeroMs: 0,
    last: null,
    agreed: false,
    showsZero: false,
    shortestSeconds: USUAL_ROUND_SECONDS,
  };
}

/** The value may be about to fall, so only the whole seconds below it are certain. */
function earliestZeroMs({ ms, value }: Sample): number {
  return ms + Math.max(0, value - 1) * 1000;
}

function follows(before: Sample, after: Sample): boolean {
  const elapsedMs = after.ms - before.ms;
  const fallenMs = (before.value - after.value) * 1000;
  if (elapsedMs > LONGEST_PAIR_MS || fallenMs < 0 || fallenMs > elapsedMs + 1300) return false;
  return after.value === 0 || fallenMs >= elapsedMs - 1300;
}

export function isStalled({ value, sinceMs }: Countdown, ms: number): boolean {
  return value !== 0 && ms - sinceMs > STALLED_MS;
}

/** The earliest that the timer can show 6. */
export function closesMs({ zeroMs }: Countdown): number {
  return zeroMs - CLOSED_AT * 1000;
}

/** Whether a value could be the timer's now, going by its recent course alone. */
export function fitsCourse(countdown: Countdown, ms: number, value: number): boolean {
  if (countdown.value === null || value > countdown.value) return false;
  if (value === 0) return ms >= countdown.zeroMs;
  const aheadMs = countdown.zeroMs - earliestZeroMs({ ms, value });
  return aheadMs > -400 && aheadMs < 1100;
}

function judgeChange(countdown: Countdown, first: Sample, now: Sample): CountdownChange {
  const { value, seenMs, zeroMs, showsZero, shortestSeconds } = countdown;
  if (value === null) return { kind: 'rejoined', first };
  const unseenMs = now.ms - Math.max(seenMs, zeroMs);
  if (unseenMs >= shortestSeconds * 1000 + (showsZero ? 0 : HIDDEN_DEALING_MS)) return { kind: 'rejoined', first };
  const rose = now.value >= value + 2;
  const late = now.value > 0 && earliestZeroMs(now) > zeroMs + OFF_COURSE_MS;
  if (!late) return null;
  // Before zero, a late timer was either held up or started again without a result.
  if (now.ms < zeroMs) return rose ? { kind: 'rejoined', first } : null;
  // After it, a frozen timer that goes on from where it stood may be the same round or the next.
  const resumed = !rose && isStalled(countdown, countdown.heldMs);
  return { kind: resumed ? 'rejoined' : 'newRound', first };
}

/** Takes one frame's reading, and says if it begins another round. */
export function trackCountdown(countdown: Countdown, ms: number, value: number | null): CountdownChange {
  countdown.agreed = false;
  if (value === null) return null;
  const [first, now] = [countdown.last, { ms, value }];
  countdown.last = now;
  if (!first || !follows(first, now)) return null;
  if (
    value === countdown.value &&
    value > 0 &&
    ms - countdown.sinceMs > 1000 &&
    first.ms - countdown.heldMs <= LONGEST_PAIR_MS
  ) {
    // A value that outstays its second tells nothing new of when zero comes.
    countdown.heldMs = ms;
    countdown.agreed = true;
    return null;
  }

  const change = judgeChange(countdown, first, now);
  if (change?.kind === 'newRound' && first.ms - countdown.heldMs < 1000) {
    countdown.shortestSeconds = Math.min(countdown.shortestSeconds, Math.max(CLOSED_AT, first.value));
  }
  // Either of the two frames may be the misread one, so the earlier of their answers is the safe one.
  const zeroMs = Math.min(earliestZeroMs(first), earliestZeroMs(now));
  const skippedAhead = ms + value * 1000 < countdown.zeroMs;
  if (change || skippedAhead) countdown.zeroMs = zeroMs;
  else if (value > 0) countdown.zeroMs = Math.max(countdown.zeroMs, zeroMs);
  if (change || value !== countdown.value) countdown.sinceMs = first.value === value ? first.ms : ms;
  countdown.value = value;
  countdown.seenMs = ms;
  countdown.heldMs = ms;
  countdown.agreed = true;
  countdown.showsZero ||= value === 0;
  return change;
}
