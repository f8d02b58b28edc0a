// Results from `layout.winner`, where a banner or a lit side shows who won.
import { boundsOf, type Frame, notCaptured, type Reading, type SignFinder } from '../../../api/index.ts';
import { roundLengthMs } from './countdown.ts';
import type { WinnerSign } from './layout.ts';
import type { Winner } from './patterns.ts';
import { conclude, GRACE_MS, LONGEST_PAIR_MS, unknown, type Verdict } from './results.ts';
import { type EndingRound, type FrameTurn, isSignUp, type SignShown, type Table } from './state.ts';

/** Words are slow to read, so the signs are looked for only from this many seconds before betting closes. */
const LEAD_SECONDS = 2;
/** Whole seconds hide up to one. */
const HIDDEN_MS = 1000;

function isLookDue(table: Table): boolean {
  const { countdown, ending } = table;
  return isSignUp(table) || ending !== null || (countdown.value ?? 0) <= countdown.closedAt + LEAD_SECONDS;
}

export async function seeWinner(
  frame: Frame,
  table: Table,
  signs: WinnerSign[],
  finders: SignFinder[],
): Promise<Reading> {
  const region = boundsOf(signs.map(({ sign }) => sign.region));
  if (!isLookDue(table)) return { value: null, reason: 'it is not looked for during the betting', region, score: 0 };
  if (signs.some(({ sign }) => !frame.crop(sign.region))) return notCaptured(region);
  const readings: Reading[] = [];
  for (const find of finders) readings.push(await find(frame));
  const [first, second] = signs.flatMap(({ winner }, at) =>
    readings[at].value === null ? [] : { ...readings[at], value: winner },
  );
  if (first && !second) return { ...first, detail: { shown: first.value } };
  const reason = first ? `the signs of ${first.value} and ${second.value} both show` : 'no sign of a winner shows';
  const score = Math.max(...readings.map((one) => one.score));
  return { value: null, reason, region, score, detail: { shown: first ? 'several' : 'none' } };
}

/** A round with no result yet is kept a moment longer, as its sign may come with the new timer. */
export function endRoundBySigns(turn: FrameTurn, index: number, endMs: number): void {
  const table = turn.state.tables[index];
  conclude(turn, index, 'ending', unknown('no sign of its winner showed'));
  table.ending = table.round && { ...table.round, endMs };
}

function verdictOfNoSign(turn: FrameTurn, index: number, { signs, timerStart }: EndingRound): Verdict {
  const { countdown, scores } = turn.state.tables[index];
  // In a round that was joined late, the sign can have been up already.
  if (signs.uncounted && timerStart <= countdown.closedAt) return { winner: signs.uncounted, scores };
  if (signs.uncounted) return unknown('a sign of "winner" was up from before the timer reached "betsCloseAt"');
  if (turn.layout.tables[index].winner?.some(({ winner }) => winner === 'T'))
    return unknown('no sign of its winner showed');
  return signs.hasGap ? unknown('no sign showed, and "winner" has none for a "tie"') : { winner: 'T', scores };
}

/** A hidden timer looks like a covered table, so a sign may be that of the next round if there was time for one. */
function verdictOfSign({ countdown, sign, scores }: Table, winner: Winner, takenMs: number): Verdict {
  const delayMs = Math.max(0, takenMs - countdown.zeroMs - HIDDEN_MS);
  const nextRoundsMs = 2 * (sign.soonestMs ?? Number.POSITIVE_INFINITY) + roundLengthMs(countdown);
  sign.soonestMs = Math.min(sign.soonestMs ?? delayMs, delayMs);
  const mayBeNext = !countdown.restsAtZero && delayMs >= nextRoundsMs;
  return mayBeNext ? unknown('its sign came late enough to be that of the next round') : { winner, scores };
}

/** A sign counts once two frames show it, after the betting has closed and two frames have shown none. */
export function followWinner(turn: FrameTurn, index: number, isTimerRead: boolean): void {
  const { takenMs, layout, readings } = turn;
  const table = turn.state.tables[index];
  const { sign, countdown } = table;
  const shown = (readings[layout.tables[index].winnerField].detail?.shown ?? null) as SignShown | null;
  const believed = shown === sign.shown && takenMs - sign.ms <= LONGEST_PAIR_MS ? shown : null;
  const slot = table.ending ? 'ending' : 'round';
  const round = table[slot];
  const isClosed = slot === 'ending' || (countdown.value ?? 0) <= countdown.closedAt;
  const isUnbroken = takenMs - sign.watchedMs <= LONGEST_PAIR_MS;
  Object.assign(sign, { shown, ms: takenMs, watchedMs: isTimerRead && shown === 'none' ? takenMs : sign.watchedMs });
  if (!round) return;
  const { signs } = round;
  signs.hasGap ||= isClosed && (!isUnbroken || shown !== 'none');
  if (believed === 'none') Object.assign(signs, { wasClear: true, uncounted: null });
  else if (believed && believed !== 'several') {
    if (signs.wasClear && slot === 'ending') conclude(turn, index, slot, { winner: believed, scores: table.scores });
    else if (signs.wasClear && isClosed) conclude(turn, index, slot, verdictOfSign(table, believed, takenMs));
    else Object.assign(signs, { wasClear: false, uncounted: believed });
  }
  if (table.ending && takenMs >= table.ending.endMs + GRACE_MS)
    conclude(turn, index, 'ending', verdictOfNoSign(turn, index, table.ending));
}
