import type { Action, Readings } from '../game.ts';
import type { PageClick, Report } from '../protocol.ts';

const REPORT_EVERY_MS = 250;

/** Tells the server what this page painted and what was clicked, in order. */
export class Reporter {
  readonly #nowMs: () => number;
  readonly #unsent: Report;
  #shown: Readings = {};
  #frameMs: number | undefined;
  #sending = false;

  constructor(page: string, nowMs: () => number) {
    this.#nowMs = nowMs;
    this.#unsent = { page, stint: 0, serial: 0, shownUntilMs: 0, changes: [], actions: [], pageClicks: [] };
    setInterval(() => this.#sendInTurn(), REPORT_EVERY_MS);
    addEventListener('pagehide', () => this.#send());
    document.addEventListener('visibilitychange', () => document.hidden && this.#endStint());
  }

  /** Call this as soon as the frame for `frameMs` is on the canvas. */
  painted(frameMs: number, readings: Readings): void {
    const changed = Object.entries(readings).filter(([field, value]) => this.#shown[field] !== value);
    if (changed.length > 0) {
      const previousFrameMs = this.#frameMs ?? frameMs;
      this.#unsent.changes.push({ ms: this.#nowMs(), previousFrameMs, readings: Object.fromEntries(changed) });
    }
    this.#shown = readings;
    this.#frameMs = frameMs;
  }

  acted(action: Action): void {
    this.#unsent.actions.push(action);
    this.#sendInTurn();
  }

  clickedPage(click: PageClick): void {
    this.#unsent.pageClicks.push(click);
    this.#sendInTurn();
  }

  answer(serial: number): void {
    this.#unsent.serial = serial;
    this.#sendInTurn();
  }

  #endStint(): void {
    this.#send();
    this.#unsent.stint++;
    this.#shown = {};
    this.#frameMs = undefined;
  }

  async #sendInTurn(): Promise<void> {
    if (this.#sending) return;
    this.#sending = true;
    do await this.#send();
    while (this.#unsent.actions.length + this.#unsent.pageClicks.length > 0);
    this.#sending = false;
  }

  async #send(): Promise<void> {
    const body = JSON.stringify({ ...this.#unsent, shownUntilMs: this.#nowMs() });
    Object.assign(this.#unsent, { changes: [], actions: [], pageClicks: [] });
    // On loopback, a failure means that the arena has stopped, so nobody is left to tell.
    await fetch('/report', { method: 'POST', body, keepalive: true })
      .then((response) => response.text())
      .catch(() => {});
  }
}
