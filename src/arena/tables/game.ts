import type { Size } from '../../core/geometry.ts';
import type { FontName } from '../fonts.ts';
import type { ArenaGame, EventWindow, Readings } from '../game.ts';
import { NOTHING_READABLE } from '../labels.ts';
import type { Scene, Studio } from '../scene.ts';
import { createTablesScene } from './art/scene.ts';
import { CANVAS_SIZE } from './layouts.ts';
import { profileOf, type TablesProfile } from './profile.ts';
import type { TablesRecord } from './record.ts';
import { TablesRules, WANDER_EVERY_MS } from './rules.ts';

/** A tie shows only when the next round begins, so a result's window reaches this far into it. */
const RESULT_GRACE_MS = 1500;
/** A watcher needs this long before zero to know the counts that it starts from. */
const JOIN_LEAD_MS = 1000;

/** The rules, with their picture, labels and profile. */
export class TablesGame extends TablesRules implements ArenaGame<TablesRecord> {
  readonly title: string = 'Reelbot Arena: six tables';
  readonly size: Size = CANVAS_SIZE;
  readonly notesArrivals: boolean = this.settings.lobby;
  readonly fonts: FontName[] = [
    ...new Set<FontName>(['barlow', 'barlowBold', 'playfair', this.settings.skin.digits.font]),
  ];

  readingsAt(ms: number): Readings {
    const { tables, score } = this.viewAt(ms);
    const readings: Readings = { scoreboard: String(score) };
    for (const { table, timer, cover, blue, red, choice } of tables) {
      readings[`table${table}.timer`] = cover ? NOTHING_READABLE : String(timer);
      readings[`table${table}.blue`] = String(blue ?? NOTHING_READABLE);
      readings[`table${table}.red`] = String(red ?? NOTHING_READABLE);
      if (!this.settings.oneClick) readings[`table${table}.confirm`] = choice ? 'yes' : NOTHING_READABLE;
    }
    if (this.curtains.at(ms)) for (const field in readings) readings[field] = NOTHING_READABLE;
    return readings;
  }

  changeTimes(fromMs: number, toMs: number): number[] {
    const times = this.tables.flatMap((table) =>
      table.roundsBetween(fromMs, toMs).flatMap((round) => table.changeTimes(round)),
    );
    for (let step = Math.ceil(fromMs / WANDER_EVERY_MS); step * WANDER_EVERY_MS < toMs; step++) {
      times.push(step * WANDER_EVERY_MS);
    }
    return [...times, ...this.curtains.between(fromMs, toMs).flatMap((drawn) => [drawn.fromMs, drawn.toMs])];
  }

  eventWindows(fromMs: number, toMs: number): EventWindow[] {
    const windows = this.tables.flatMap((table) =>
      table.roundsBetween(0, toMs).map((round) => {
        const zeroMs = table.clock.gameMs(round.zeroMs);
        const span = { fromMs: zeroMs, toMs: table.clock.gameMs(round.endMs + RESULT_GRACE_MS) };
        return {
          field: `table${table.number}.result`,
          value: round.result,
          ...span,
          watchFromMs: this.curtains.between(zeroMs - JOIN_LEAD_MS, span.toMs).length > 0 ? -1 : zeroMs - JOIN_LEAD_MS,
        };
      }),
    );
    return windows.filter((window) => window.fromMs < toMs && window.toMs > fromMs);
  }

  profile(): TablesProfile {
    return profileOf(this.settings);
  }

  createScene(studio: Studio): Scene {
    return createTablesScene(this, studio);
  }
}
