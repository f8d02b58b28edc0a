import { isAction } from '../../../core/actions.ts';
import type { Step } from '../../../core/loop.ts';
import type { HistoryContext, HistoryWriter } from '../../../live/session/history.ts';
import type { RoundReport } from '../bot/events.ts';
import type { TablesSettings } from '../bot/settings.ts';
import type { HistoryRound } from './files.ts';
import { RoundHistory } from './round-history.ts';

/** A table's file is written once the mouse has rested this long, or else when it is this late. */
const QUIET_MS = 400;
const LATEST_MS = 3000;

function historyRound(report: RoundReport, at: Date): HistoryRound {
  return {
    round_number: report.round,
    timestamp: at.toISOString(),
    timer_start: report.timerStart,
    blue_score: report.blue,
    red_score: report.red,
    winner: report.winner,
    pattern_matched: report.pattern,
    decision_made: report.decision,
    result: report.result,
    placed: report.placed,
    maybe_placed: report.maybePlaced ?? false,
    not_placed_reason: report.notPlacedReason,
    after_restart: report.afterRestart,
  };
}

function describeRound({
  table,
  round,
  winner,
  decision,
  placed,
  maybePlaced,
  result,
  notPlacedReason,
}: RoundReport): string {
  const ending = winner === null ? 'no result' : { B: 'red won', P: 'blue won', T: 'a tie' }[winner];
  const bet = decision ? `; ${placed ? 'bet' : 'chose'} ${decision}${result ? `, ${result}` : ''}` : '';
  return `Saved table ${table} round ${round}: ${ending}${bet}${decision && !placed ? ` (${maybePlaced ? 'perhaps' : 'not'} placed: ${notPlacedReason})` : ''}`;
}

/** Writes the tables bot's rounds to the session's history files, and says so only once each is on disk. */
export class TableHistoryWriter implements HistoryWriter {
  readonly #history: RoundHistory;
  readonly #clockStartEpochMs: number;
  readonly #note: (message: string) => void;
  #unreported: RoundReport[] = [];
  #actedMs = Number.NEGATIVE_INFINITY;
  #caughtUpMs = 0;
  #retryMs = 0;

  constructor({ sessionDir, profile, clockStartEpochMs, note }: HistoryContext) {
    const settings = profile.settings as unknown as TablesSettings;
    const patterns = settings.tables.map((table) => table.patterns ?? settings.patterns);
    this.#history = new RoundHistory(sessionDir, new Date(clockStartEpochMs), patterns);
    this.#clockStartEpochMs = clockStartEpochMs;
    this.#note = note;
  }

  onStep({ input: { ms }, effects }: Step): void {
    const events = effects.filter((effect) => effect.kind === 'event');
    for (const { name, data, value } of events)
      if (name.endsWith('.patterns')) this.#history.setPatterns(Number(data?.table), String(value));
    const reports = events.flatMap(({ name, data }) => (name.endsWith('.round') ? (data as RoundReport) : []));
    const at = new Date(this.#clockStartEpochMs + ms);
    this.#unreported.push(...reports);
    if (reports.length > 0)
      this.#history.saveRounds(reports.map((report) => ({ table: report.table, round: historyRound(report, at) })));
    if (effects.some(isAction)) this.#actedMs = ms;
    else if (reports.length === 0) this.#catchUpIfDue(ms);
  }

  reports(event: string): boolean {
    return /^table\d+\.(round|result)$/.test(event);
  }

  /** If the disk still refuses, the newest rounds are printed, so that they are not lost. */
  finish(): void {
    const unsaved = this.#history.close();
    this.#reportSaved();
    for (const { table_id, rounds } of unsaved) {
      this.#note(`Table ${table_id} could not be saved. Its last rounds were ${JSON.stringify(rounds.slice(-2))}`);
    }
  }

  #catchUpIfDue(ms: number): void {
    const [table] = this.#history.tablesBehind;
    if (table === undefined) this.#caughtUpMs = ms;
    if (table === undefined || ms < this.#retryMs) return;
    if (ms - this.#actedMs < QUIET_MS && ms - this.#caughtUpMs < LATEST_MS) return;
    this.#retryMs = ms + LATEST_MS;
    this.#history.catchUp(table);
    this.#retryMs = ms;
    this.#reportSaved();
  }

  #reportSaved(): void {
    const behind = this.#history.tablesBehind;
    for (const report of this.#unreported) if (!behind.includes(report.table)) this.#note(describeRound(report));
    this.#unreported = this.#unreported.filter(({ table }) => behind.includes(table));
  }
}
