// Judges a run by the arena's own record. It shares no logic with the bot, so that a mistake cannot hide in both.
import type { TablesRecord } from '../../../arena/index.ts';
import { checkBets, checkClicks, checkProgress } from './check-bets.ts';
import { checkReports, type Reports } from './check-reports.ts';
import { checkStops } from './check-stops.ts';
import type { PlayedRun, Violation } from './log.ts';

export interface Verdict {
  record: TablesRecord;
  reports: Reports;
  /** Bets that no fault excused the bot from making. */
  requiredBets: number;
  violations: Violation[];
}

export function checkRun(run: PlayedRun): Verdict {
  const record = run.game.record(Math.max(run.log.endMs, ...run.log.clicks.map(({ landedMs }) => landedMs ?? 0)));
  const { reports, violations: misreports } = checkReports(run, record);
  const stops = checkStops(run, record, reports);
  const progress = checkProgress(run, record, reports, stops.playsUntilMs);
  const violations = [
    ...checkClicks(record),
    ...checkBets(run, record, reports),
    ...misreports,
    ...stops.violations,
    ...progress.violations,
  ];
  return { record, reports, requiredBets: progress.requiredBets, violations: violations.sort((a, b) => a.ms - b.ms) };
}
