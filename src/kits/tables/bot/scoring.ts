// Whether the boxes count wins or show hand totals. A count rises by one a round and stays, which totals seldom do.
import { alert, emit } from './events.ts';
import { restartLearning } from './results.ts';
import { type Scores, type Situation, sameScores, type Turn } from './state.ts';

/** Once this many more rounds have looked like one kind than the other, a profile that says otherwise is wrong. */
const SURE_LEAD = 3;
const MEANINGS = { wins: 'count wins', points: 'show hand totals' };

export type Scoring = 'wins' | 'points' | 'signs';

function scoringOfBoxes({ settings, state }: Situation): 'wins' | 'points' {
  return settings.scoring ?? (state.scoringLead < 0 ? 'points' : 'wins');
}

export function scoringOf(situation: Situation, index: number): Scoring {
  return situation.layout.tables[index].winner ? 'signs' : scoringOfBoxes(situation);
}

/** The boxes are then taken for counts. If they turn out to be totals, what was learned is dropped. */
export function isScoringUnknown({ settings, state }: Situation): boolean {
  return settings.scoring === undefined && state.scoringLead === 0;
}

const sumOf = ({ blue, red }: Scores): number => blue + red;

function countRound(turn: Turn, like: 'wins' | 'points'): void {
  const { state } = turn;
  const [before, leadBefore] = [scoringOfBoxes(turn), state.scoringLead];
  // Each table votes, so a hiccup that they all share must not undo what many rounds have shown.
  const [vote, mostLead] = [like === 'wins' ? 1 : -1, SURE_LEAD * state.tables.length];
  state.scoringLead = Math.max(-mostLead, Math.min(mostLead, leadBefore + vote));
  const hasBecomeSure = state.scoringLead === vote * SURE_LEAD && state.scoringLead !== leadBefore;
  if (hasBecomeSure && before !== like)
    alert(turn, `The boxes seem to ${MEANINGS[like]}, but "scoring" is "${before}". Set it to "${like}"`);
  if (scoringOfBoxes(turn) === before) return;
  for (const [index, table] of state.tables.entries()) {
    if (scoringOf(turn, index) === 'signs') continue;
    emit(turn, index, 'scoring', scoringOfBoxes(turn));
    if (table.history !== '') restartLearning(turn, index, 'the boxes were taken for the wrong kind');
    // Counts that were not watched from the round's start prove nothing, while totals need no start.
    if (table.round) table.round.baseChecked = like === 'points';
  }
}

/** Takes scores that have just been believed. */
export function weighScores(turn: Turn, index: number, now: Scores): void {
  const { evidence } = turn.state.tables[index];
  const { last, roundsUnseen } = evidence;
  Object.assign(evidence, { last: { blue: now.blue, red: now.red }, roundsUnseen: 0 });
  if (!last || sameScores(last, now) || evidence.isLikeTotals) return;
  const hasFallen = now.blue < last.blue || now.red < last.red;
  const rise = sumOf(now) - (hasFallen ? 0 : sumOf(last));
  // From 0 and 0, a hand can end one up too.
  if (!hasFallen && sumOf(last) > 0) evidence.rises += rise;
  evidence.isLikeTotals = rise > 1 + roundsUnseen;
  if (evidence.isLikeTotals) countRound(turn, 'points');
}

/** Called as a round begins. `wasLost`: others may have gone by unseen. */
export function weighRound(turn: Turn, index: number, wasLost: boolean): void {
  const { evidence } = turn.state.tables[index];
  if (!wasLost && evidence.rises === 1 && !evidence.isLikeTotals) countRound(turn, 'wins');
  Object.assign(evidence, { rises: 0, isLikeTotals: false, roundsUnseen: evidence.roundsUnseen + 1 });
  if (wasLost) evidence.last = null;
}
