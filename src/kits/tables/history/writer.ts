import type { Step } from '../../../core/loop.ts';
import type { HistoryContext, HistoryWriter } from '../../../live/session/history.ts';
import type { RoundReport } from '../bot/events.ts';
import type { TablesSettings } from '../bot/settings.ts';
import type { HistoryRound } from './files.ts';
import { RoundHistory } from './round-history.ts';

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

  constructor({ sessionDir, profile, clockStartEpochMs, note }: HistoryContext) {
    const settings = profile.settings as unknown as TablesSettings;
    const patterns = settings.tables.map((table) => table.patterns ?? settings.patterns);
    this.#history = new RoundHistory(sessionDir, new Date(clockStartEpochMs), patterns);
    this.#clockStartEpochMs = clockStartEpochMs;
    this.#note = note;
  }

  onStep({ input, effects }: Step): void {
    const failures: unknown[] = [];
    for (const effect of effects) {
      if (effect.kind !== 'event') continue;
      // Several tables can end a round in one step, and each must reach memory even if the disk refuses it.
      try {
        if (effect.name.endsWith('.patterns'))
          this.#history.savePatterns(Number(effect.data?.table), String(effect.value));
        if (effect.name.endsWith('.round')) this.#saveRound(effect.data as RoundReport, input.ms);
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }

  reports(event: string): boolean {
    return /^table\d+\.(round|result)$/.test(event);
  }

  /** If the disk still refuses, the newest rounds are printed, so that they are not lost. */
  finish(): void {
    for (const { table_id, rounds } of this.#history.flush()) {
      this.#note(`Table ${table_id} could not be saved. Its last rounds were ${JSON.stringify(rounds.slice(-2))}`);
    }
  }

  #saveRound(report: RoundReport, ms: number): void {
    this.#history.saveRound(report.table, historyRound(report, new Date(this.#clockStartEpochMs + ms)));
    this.#note(describeRound(report));
  }
}
