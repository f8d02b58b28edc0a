import type { RoundRecord, TablesRecord } from '../../../arena/index.ts';
import type { RoundReport } from '../bot/events.ts';
import type { PlayedRun, Violation } from './log.ts';

/** A misread may put a round's first sighting a frame early, and a lagging picture may put it late. */
const EARLY_MS = 3100;
const LATE_MS = 1500;

/** The bot's report of each true round, in the order that they were made. */
export type Reports = Map<RoundRecord, RoundReport & { ms: number }>;

export function betIn({ bets }: TablesRecord, { table, round }: RoundRecord): TablesRecord['bets'][number] | undefined {
  return bets.find((bet) => bet.table === table && bet.round === round);
}

function untruthIn(report: RoundReport, truth: RoundRecord, record: TablesRecord, calm: boolean): string | null {
  const bet = betIn(record, truth);
  if (report.winner !== null && report.winner !== truth.result)
    return `the winner was ${truth.result}, not ${report.winner}`;
  if (report.placed && !bet) return 'it is reported as placed, but the game has no bet';
  if (bet && report.decision !== bet.side) return `its bet was on ${bet.side}, not ${report.decision}`;
  if (bet && !report.placed && !report.maybePlaced) return 'its bet is reported as not placed';
  if (bet && !report.placed && calm) return 'its bet is reported as in doubt, with no fault to cause that';
  if (!bet || !report.winner) return null;
  const outcome = bet.payout === 0 ? 'tie' : bet.payout > 0 ? 'correct' : 'incorrect';
  return report.result === outcome ? null : `its bet was ${outcome}, not ${report.result}`;
}

/** Every reported round must be a true one, reported once and truly. */
export function checkReports(
  { scenario, log }: PlayedRun,
  record: TablesRecord,
): { reports: Reports; violations: Violation[] } {
  const reports: Reports = new Map();
  const violations: Violation[] = [];
  for (const { name, data, ms } of log.events) {
    if (!name.endsWith('.round')) continue;
    const report = data as RoundReport;
    const { table, startMs } = report;
    const truth = record.rounds.find(
      (round) =>
        round.table === table && startMs >= round.startMs - EARLY_MS && startMs <= (round.zeroMs ?? startMs) + LATE_MS,
    );
    if (!truth || reports.has(truth)) {
      const detail = truth ? `round ${truth.round} was reported twice` : `no countdown ran at ${startMs} ms`;
      violations.push({ rule: 'invented-round', ms, table, detail });
      continue;
    }
    reports.set(truth, { ...report, ms });
    const untruth = untruthIn(report, truth, record, truth.startMs >= scenario.calmFromMs);
    if (untruth) violations.push({ rule: 'wrong-report', ms, table, detail: `round ${truth.round}: ${untruth}` });
  }
  return { reports, violations };
}
