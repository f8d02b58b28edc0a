import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../core/errors.ts';
import { wholeOf } from '../core/geometry.ts';
import type { Action, ArenaGame } from './game.ts';
import { createGame, DEFAULT_GAME, type GameName, type GameOptions, type RecordOf } from './games.ts';
import type { Label } from './labels.ts';
import { PaintLog } from './paint-log.ts';
import type { Control, Message, PageArrangement, PageClick, Report } from './protocol.ts';

/** A freeze is dated a little ahead, so that pages hear of it in time and no timer steps backwards. */
const CONTROL_LEAD_MS = 200;
const PAGE_ANSWER_MS = 3000;
const PAGE_CLOCK_SLACK_MS = 60_000;

/** Every `ms` in a record is game time, which counts from `startedAtEpochMs`. */
export type ArenaRecord<Name extends GameName = 'tables'> = RecordOf<Name> & {
  version: 1;
  game: Name;
  startedAtEpochMs: number;
  pageClicks: PageClick[];
};

interface OpenPage {
  send(message: Message): void;
  answeredSerial: number;
}

/** A game on the real clock. It holds the truth, so pages can come and go. */
export class RunningGame<Name extends GameName> {
  readonly game: ArenaGame<RecordOf<Name>>;
  readonly startedAtEpochMs: number = Date.now();
  readonly #options: GameOptions<Name>;
  readonly #actions: Action[] = [];
  readonly #pageClicks: PageClick[] = [];
  readonly #paintLog = new PaintLog();
  readonly #pages = new Map<string, OpenPage>();
  readonly #staging: PageArrangement = { offset: { x: 0, y: 0 }, dialog: null };
  #serial = 0;

  constructor(options: GameOptions<Name>) {
    this.game = createGame(options);
    this.#options = options;
  }

  get #nowMs(): number {
    return Date.now() - this.startedAtEpochMs;
  }

  /** Returns the function to call when the page has gone. */
  join(id: string, send: OpenPage['send']): () => void {
    const page = { send, answeredSerial: this.#serial };
    this.#pages.set(id, page);
    const state = { options: this.#options, actions: this.#actions, staging: this.#staging };
    send({ type: 'hello', serial: this.#serial, startedAtEpochMs: this.startedAtEpochMs, ...state });
    return () => {
      if (this.#pages.get(id) === page) this.#pages.delete(id);
    };
  }

  receive(report: Report): void {
    // Rounds are made on demand, so a click in the far future would have the game make them all.
    if (report.actions.some((action) => action.ms > this.#nowMs + PAGE_CLOCK_SLACK_MS)) {
      throw new InputError('report', 'a click is dated in the future', "Open the page with this machine's clock.");
    }
    this.#paintLog.add(report);
    this.#pageClicks.push(...report.pageClicks);
    for (const action of report.actions) this.#act(action, report.page);
    const page = this.#pages.get(report.page);
    if (page) page.answeredSerial = Math.max(page.answeredSerial, report.serial);
  }

  /** Resolves once the control has taken effect in every open page. */
  async control(control: Control): Promise<void> {
    this.#serial++;
    if (control.type === 'reload') {
      this.#broadcast({ type: 'reload', serial: this.#serial });
    } else if (control.type === 'move' || control.type === 'dialog') {
      if (control.type === 'move') this.#staging.offset = { x: control.x, y: control.y };
      else this.#staging.dialog = control.show ? (control.over ?? wholeOf(this.game.size)) : null;
      this.#broadcast({ type: 'staging', serial: this.#serial, staging: this.#staging });
    } else {
      this.#act({ ...control, ms: this.#nowMs + CONTROL_LEAD_MS });
      await sleep(CONTROL_LEAD_MS);
    }
    await this.#pagesAnswer(this.#serial);
  }

  record(): ArenaRecord<Name> {
    const game = (this.#options.game ?? DEFAULT_GAME) as Name;
    const { startedAtEpochMs } = this;
    const heading = { version: 1 as const, game, startedAtEpochMs, pageClicks: [...this.#pageClicks] };
    return { ...heading, ...this.game.record(this.#nowMs) };
  }

  labels(fromEpochMs: number, toEpochMs: number, gapMs: number): Label[] {
    const fromMs = Math.round(fromEpochMs) - this.startedAtEpochMs;
    const toMs = Math.min(Math.round(toEpochMs) - this.startedAtEpochMs, this.#nowMs);
    return this.#paintLog.labels(this.game, { fromMs, toMs }, gapMs);
  }

  #act(action: Action, fromPage?: string): void {
    this.game.act(action);
    this.#actions.push(action);
    this.#broadcast({ type: 'action', serial: this.#serial, action }, fromPage);
  }

  #broadcast(message: Message, exceptPage?: string): void {
    for (const [id, page] of this.#pages) if (id !== exceptPage) page.send(message);
  }

  async #pagesAnswer(serial: number): Promise<void> {
    const deadline = Date.now() + PAGE_ANSWER_MS;
    const waiting = (): boolean => [...this.#pages.values()].some((page) => page.answeredSerial < serial);
    while (waiting() && Date.now() < deadline) await sleep(10);
  }
}
