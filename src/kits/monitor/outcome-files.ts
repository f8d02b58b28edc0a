import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { FrameInput } from '../../core/bot.ts';
import { describeError } from '../../core/errors.ts';
import { contains, wholeOf } from '../../core/geometry.ts';
import type { Step } from '../../core/loop.ts';
import { writeDurably, writeJsonDurably } from '../../files/durable.ts';
import type { HistoryContext, HistoryWriter } from '../../live/session/history.ts';
import { encodePng } from '../../vision/image-file.ts';
import { isEnding } from './bot/screens.ts';
import type { MonitorSettings } from './bot/settings.ts';
import type { GameReport, StatsReport } from './bot/state.ts';
import { statFields } from './bot/stats/fields.ts';
import { addGameRow } from './games-table.ts';

const OUTCOME_VERSION = 1;
export const GAMES_FOLDER = 'games';

function isWhole({ frame }: FrameInput): boolean {
  return frame.patches.some(({ rect }) => contains(rect, wholeOf(frame.size)));
}

/** Saves each of the monitor's outcomes at once, and again when its stats have been read. */
export class OutcomeWriter implements HistoryWriter {
  readonly #folder: string;
  readonly #clockStartEpochMs: number;
  readonly #note: (message: string) => void;
  readonly #statNames: string[];
  #lastWhole: FrameInput | undefined;
  /** The last frame that stats were read in. */
  #lastPanel: FrameInput | undefined;
  #report: GameReport | undefined;

  constructor({ sessionDir, profile, clockStartEpochMs, note }: HistoryContext) {
    this.#statNames = statFields((profile.settings as unknown as MonitorSettings).stats).map(({ name }) => name);
    this.#folder = join(sessionDir, GAMES_FOLDER);
    this.#clockStartEpochMs = clockStartEpochMs;
    this.#note = note;
  }

  async onStep({ input, readings, effects }: Step): Promise<void> {
    if (input.kind === 'frame' && isWhole(input)) {
      this.#lastWhole = input;
      if (Object.values(readings ?? {}).some(({ source }) => source === 'ocr')) this.#lastPanel = input;
    }
    for (const effect of effects) {
      if (effect.kind !== 'event') continue;
      if (effect.name === 'outcome') {
        this.#report = effect.data as GameReport;
        this.#lastPanel = this.#lastWhole;
        await this.#save(this.#report, null);
      }
      if (effect.name === 'stats' && this.#report) await this.#save(this.#report, effect.data as StatsReport);
    }
  }

  #addRow(report: GameReport, endedAt: string, stats: StatsReport | null): void {
    const path = join(this.#folder, 'games.csv');
    try {
      addGameRow(path, this.#statNames, report, endedAt, stats);
    } catch (error) {
      this.#note(
        `Game ${report.game} could not be added to ${path}: ${describeError(error)}. Close the file if a spreadsheet has it open.`,
      );
    }
  }

  async #save(report: GameReport, stats: StatsReport | null): Promise<void> {
    const { game, outcome, reason, startedMs, endedMs, history, unseenMs = 0 } = report;
    const name = `game_${String(game).padStart(4, '0')}`;
    const time = (ms: number): string => new Date(this.#clockStartEpochMs + ms).toISOString();
    const still = this.#lastPanel;
    const content = {
      version: OUTCOME_VERSION,
      game,
      outcome,
      reason,
      started_at: startedMs === null ? null : time(startedMs),
      ended_at: time(endedMs),
      duration_ms: startedMs === null ? null : endedMs - startedMs,
      unseen_ms: unseenMs,
      state_history: history.map(({ ms, ...change }) => ({ at: time(ms), ...change })),
      stats: stats && { settled: stats.settled, fields: stats.fields },
      final_frame: still ? { file: `${name}.png`, at: time(still.ms - still.ageMs) } : null,
    };
    const path = join(this.#folder, `${name}.json`);
    try {
      mkdirSync(this.#folder, { recursive: true });
      writeJsonDurably(path, content);
    } catch (error) {
      this.#note(`Game ${game} could not be saved. It was ${JSON.stringify(content)}`);
      throw error;
    }
    const picture = still?.frame.crop(wholeOf(still.frame.size));
    if (picture) writeDurably(join(this.#folder, `${name}.png`), await encodePng(picture));
    const awaitsStats = !stats && isEnding(outcome) && this.#statNames.length > 0;
    if (!awaitsStats) this.#addRow(report, content.ended_at, stats);
    this.#note(`Saved ${stats ? 'the stats of ' : ''}game ${game} in ${path}`);
  }
}
