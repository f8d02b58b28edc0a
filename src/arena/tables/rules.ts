import { InputError } from '../../core/errors.ts';
import { holds, offsetRect, type Point } from '../../core/geometry.ts';
import { Random } from '../../core/random.ts';
import type { Action } from '../game.ts';
import { CURTAIN_BUTTON, Curtains } from './curtains.ts';
import { type Settings, settingsFor, type TablesOptions } from './options.ts';
import type { BetRecord, Button, ClickRecord, TablesRecord } from './record.ts';
import { STREAM } from './rounds.ts';
import { payoutFor, sideStaked, Table, type TableView } from './table.ts';

export const WANDER_EVERY_MS = 2000;

/** The table game with no picture and no clock. Times are whole milliseconds from 0, and tables count from 1. */
export class TablesRules {
  readonly settings: Settings;
  readonly tables: Table[];
  readonly curtains: Curtains;
  #clicks: ClickRecord[] = [];
  #bets: BetRecord[] = [];

  constructor(options: TablesOptions = {}) {
    this.settings = settingsFor(options);
    this.curtains = new Curtains(this.settings);
    this.tables = Array.from({ length: this.settings.tables }, (_, index) => new Table(this.settings, index + 1));
  }

  table(number: number): Table {
    const table = this.tables[number - 1];
    if (table) return table;
    throw new InputError('table', `there is no table ${number}`, `Give a number from 1 to ${this.tables.length}.`);
  }

  viewAt(ms: number): { tables: TableView[]; score: number } {
    return { tables: this.tables.map((table) => table.viewAt(ms)), score: this.scoreAt(ms) };
  }

  scoreAt(ms: number): number {
    const base = this.settings.wander ? this.#wanderAt(ms) : this.settings.startingScore;
    return this.tables.reduce((score, table) => score + table.winningsAt(ms), base);
  }

  act(action: Action): void {
    if (action.type === 'click') this.click(action.ms, action);
    else if (action.type === 'arrive') this.curtains.arrive(action.ms);
    else if ('table' in action) this.table(action.table).clock[action.type](action.ms);
  }

  /** `point` is in canvas pixels at 1280x720. */
  click(ms: number, { x, y, heldMs }: Point & { heldMs?: number }): ClickRecord {
    const click: ClickRecord = { ms, x, y, table: null, round: null, timer: null, hit: null, accepted: false };
    if (heldMs !== undefined) click.heldMs = heldMs;
    this.#clicks.push(click);
    const curtain = this.curtains.at(ms);
    if (curtain) {
      Object.assign(click, { curtain, accepted: holds(CURTAIN_BUTTON, click) });
      if (click.accepted) this.curtains.lift(ms);
      return click;
    }
    const { panel, origins } = this.settings.skin.layout;
    const table = this.tables.find((_, index) => holds(offsetRect(panel, origins[index]), click));
    if (!table) return click;
    const view = table.viewAt(ms);
    const place = { table: table.number, round: view.round.number, timer: view.timer };
    const hit = this.#buttonAt(view, click);
    Object.assign(click, place, { hit, accepted: hit !== null && table.press(ms, hit) });
    const side = click.accepted && hit && sideStaked(this.settings, hit, view.choice);
    if (side) this.#bets.push({ ms, ...place, side, payout: payoutFor(side, view.round.result) });
    return click;
  }

  /** Every round that has begun by `untilMs`, with every click and bet, as far back as they are remembered. */
  record(untilMs: number): TablesRecord {
    const { seed, skin } = this.settings;
    const rounds = this.tables.flatMap((table) =>
      table.roundsBetween(0, untilMs).map((round) => table.recordOf(round)),
    );
    const freezes = this.tables.flatMap(({ number, clock }) =>
      clock.freezes.map(({ fromMs, toMs }) => ({ table: number, fromMs, toMs: Number.isFinite(toMs) ? toMs : null })),
    );
    const clicks = this.#clicks.filter((click) => click.ms <= untilMs);
    const bets = this.#bets.filter((bet) => bet.ms <= untilMs);
    return { untilMs, seed, skin: skin.name, score: this.scoreAt(untilMs), rounds, clicks, bets, freezes };
  }

  /** Drops the rounds that ended, and the clicks made, before `ms`. Call it now and then to keep memory flat. */
  forgetBefore(ms: number): void {
    for (const table of this.tables) table.forgetBefore(ms);
    this.#clicks = this.#clicks.filter((click) => click.ms >= ms);
    this.#bets = this.#bets.filter((bet) => bet.ms >= ms);
  }

  #buttonAt({ table, choice }: TableView, point: Point): Button | null {
    const shown: Button[] = ['blue', 'red'];
    if (this.settings.chip) shown.push('chip');
    if (choice) shown.push('confirm', 'cancel');
    const { buttons, origins } = this.settings.skin.layout;
    return shown.find((button) => holds(offsetRect(buttons[button], origins[table - 1]), point)) ?? null;
  }

  #wanderAt(ms: number): number {
    const random = new Random(this.settings.seed, STREAM.wander, Math.floor(ms / WANDER_EVERY_MS));
    const size = random.integer(0, random.pick([999, 9999, 9999, 99_999]));
    return this.settings.skin.formats.scoreboard?.signed && random.chance(0.4) ? 0 - size : size;
  }
}
