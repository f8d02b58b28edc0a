import { withoutUrlSecrets } from '../core/secrets.ts';
import { sleep } from './time-limit.ts';
import { type DeliveryFailure, fitsOnePost, Webhook, type WebhookEvent } from './webhook.ts';

const POST_LIMIT_MS = 10_000;
/** Chat services turn away a webhook that posts more often. Alerts in between go into the next post. */
const LEAST_GAP_MS = 2000;
/** At most 222 posts of alerts in any day, which leaves room for the run's end within ntfy's 250. */
const RATION = { atOnce: 30, thenEveryMs: 450_000 };
/** An alert that keeps coming is told ever more seldom, so that it leaves the ration to new ones. */
const REPEAT = { firstMs: 60_000, longestMs: 3_600_000 };
const LONGEST_WAIT_MS = 24 * 3_600_000;
const MOST_WAITING = 50;
/** Someone may be waiting for the command to exit. */
const ENDING = { answerMs: 3000, pauseMs: 500, tries: 3, allMs: 15_000 };

/** Posts a run's alerts and its end. The bot never waits for it, and an alert is kept until it is delivered. */
export class Notifier {
  readonly #webhook: Webhook;
  readonly #bot: string;
  readonly #onNote: (message: string) => void;
  readonly #ending = new AbortController();
  readonly #told = new Map<string, { atMs: number; quietMs: number }>();
  readonly #waiting: string[] = [];
  #leftOut = 0;
  #sending: Promise<void> | undefined;
  #attempt = new AbortController();
  /** When the ration will be whole again. */
  #refilledMs = 0;
  /** Until when the service asked for no posts. */
  #barredUntilMs = 0;
  #failure: DeliveryFailure | null = null;
  #lastNote: 'delayed' | 'lost' | null = null;

  constructor(url: string, bot: string, onNote: (message: string) => void) {
    this.#webhook = new Webhook(url);
    this.#bot = bot;
    this.#onNote = onNote;
  }

  alert(text: string): void {
    const nowMs = performance.now();
    for (const [old, { atMs }] of this.#told) if (nowMs - atMs > 2 * REPEAT.longestMs) this.#told.delete(old);
    const told = this.#told.get(text);
    if (this.#waiting.includes(text) || (told && nowMs - told.atMs < told.quietMs)) return;
    if (this.#waiting.length < MOST_WAITING) this.#waiting.push(text);
    else this.#leftOut++;
    this.#sending ??= this.#sendWhileRunning();
  }

  /** Sends what still waits, and then the end, whatever is left of the ration. */
  async end(reason: string, failed: boolean): Promise<void> {
    const byMs = performance.now() + ENDING.allMs;
    this.#ending.abort();
    const cutOff = setTimeout(() => this.#attempt.abort(), ENDING.answerMs);
    await this.#sending;
    clearTimeout(cutOff);
    // One post only, so that a backlog cannot keep the end from going out.
    if (this.#waiting.length > 0) await this.#insist(byMs, () => this.#postAlerts(ENDING.answerMs, true));
    const message = this.#message([`${failed ? 'Failed' : 'Stopped'}: ${reason}`]);
    await this.#insist(byMs, () => this.#post(message, { event: 'end', failed }, ENDING.answerMs));
  }

  async #sendWhileRunning(): Promise<void> {
    const { signal } = this.#ending;
    for (let failures = 0; this.#waiting.length > 0 && !signal.aborted; ) {
      this.#refilledMs = Math.max(this.#refilledMs, performance.now()) + RATION.thenEveryMs;
      await this.#postAlerts(POST_LIMIT_MS, false);
      failures = this.#failure?.mayPass ? failures + 1 : 0;
      if (failures > 0 && !signal.aborted) this.#note('delayed');
      const backOffMs = Math.min(RATION.thenEveryMs, LEAST_GAP_MS * 2 ** Math.max(0, failures - 1));
      const nextMs = Math.max(this.#barredUntilMs, this.#refilledMs - (RATION.atOnce - 1) * RATION.thenEveryMs);
      await sleep(Math.max(backOffMs, nextMs - performance.now()), signal);
    }
    this.#sending = undefined;
  }

  async #insist(byMs: number, post: () => Promise<void>): Promise<void> {
    for (let tries = 0; tries < ENDING.tries; tries++) {
      const waitMs = Math.max(tries * ENDING.pauseMs, this.#barredUntilMs - performance.now());
      if (performance.now() + waitMs > byMs) break;
      await sleep(waitMs);
      await post();
      if (!this.#failure?.mayPass) return;
      if (this.#attempt.signal.aborted) break;
    }
    this.#note('lost');
  }

  /** Posts as many of the waiting alerts as fit. The last post counts those that do not. */
  async #postAlerts(limitMs: number, isLast: boolean): Promise<void> {
    const [waiting, leftOut] = [this.#waiting, this.#leftOut];
    const messageOf = (count: number): string => {
      const more = isLast || count === waiting.length ? leftOut + waiting.length - count : 0;
      return this.#message([...waiting.slice(0, count), ...(more > 0 ? [`and ${more} more`] : [])]);
    };
    let count = waiting.length;
    while (count > 1 && !fitsOnePost(messageOf(count))) count--;
    const isAll = count === waiting.length;
    await this.#post(messageOf(count), { event: 'alert' }, limitMs);
    if (this.#failure?.mayPass) return;
    if (isAll) this.#leftOut -= leftOut;
    for (const text of waiting.splice(0, count)) {
      const quietMs = Math.min(REPEAT.longestMs, 2 * (this.#told.get(text)?.quietMs ?? REPEAT.firstMs / 2));
      this.#told.set(text, { atMs: performance.now(), quietMs });
    }
  }

  #message(lines: string[]): string {
    return `Reelbot ${this.#bot}: ${withoutUrlSecrets(lines.join('\n'))}`;
  }

  async #post(message: string, occasion: WebhookEvent, limitMs: number): Promise<void> {
    this.#attempt = new AbortController();
    const timer = setTimeout(() => this.#attempt.abort(), limitMs);
    this.#failure = await this.#webhook.post(this.#bot, message, occasion, this.#attempt.signal);
    clearTimeout(timer);
    if (!this.#failure) this.#lastNote = null;
    else if (!this.#failure.mayPass) this.#note('lost');
    else this.#barredUntilMs = performance.now() + Math.min(LONGEST_WAIT_MS, this.#failure.waitMs);
  }

  /** Each is said once, until a post gets through again. */
  #note(kind: 'delayed' | 'lost'): void {
    if (this.#lastNote === kind) return;
    this.#lastNote = kind;
    const cause = this.#failure?.cause ?? 'no answer';
    this.#onNote(
      kind === 'delayed'
        ? `A notification is delayed (${cause}), and will be sent again.`
        : `A notification was not delivered (${cause}). Check the address in --notify.`,
    );
  }
}
