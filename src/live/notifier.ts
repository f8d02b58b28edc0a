import { errorCode, InputError } from '../core/errors.ts';
import { withoutUrlSecrets } from '../core/secrets.ts';
import { withinTime } from './time-limit.ts';

const NOTICE_VERSION = 1;
const POST_LIMIT_MS = 10_000;
const LAST_POST_LIMIT_MS = 3000;
/** Chat services turn away a webhook that posts more often. Alerts in between share the next post. */
const LEAST_GAP_MS = 2000;
const MOST_WAITING = 10;
const REPEAT_AFTER_MS = 60_000;
/** Discord refuses over 2,000. */
const LONGEST_TEXT = 1900;

type Occasion = { event: 'alert' } | { event: 'end'; failed: boolean };

/** Posts a run's alerts and its end to a webhook. Nothing waits for it, and its address is never shown or kept. */
export class Notifier {
  readonly #url: string;
  readonly #bot: string;
  readonly #onNote: (message: string) => void;
  readonly #closing = new AbortController();
  readonly #toldAt = new Map<string, number>();
  #waiting: string[] = [];
  #leftOut = 0;
  #posting: Promise<void> | undefined;
  #rest: NodeJS.Timeout | undefined;
  #failing = false;

  constructor(url: string, bot: string, onNote: (message: string) => void) {
    if (!URL.canParse(url) || !/^https?:$/.test(new URL(url).protocol))
      throw new InputError('--notify', 'this is not a web address', 'Give the whole webhook, from https:// on.');
    this.#url = url;
    this.#bot = bot;
    this.#onNote = onNote;
  }

  alert(text: string): void {
    const now = performance.now();
    for (const [told, at] of this.#toldAt) if (now - at > REPEAT_AFTER_MS) this.#toldAt.delete(told);
    if (this.#toldAt.has(text)) return;
    if (this.#waiting.length < MOST_WAITING) {
      this.#toldAt.set(text, now);
      this.#waiting.push(text);
    } else this.#leftOut++;
    if (!this.#posting && !this.#rest) this.#postWaiting();
  }

  /** Waits a few seconds at most. */
  async end(reason: string, failed: boolean): Promise<void> {
    const finish = async (): Promise<void> => {
      await this.#posting;
      clearTimeout(this.#rest);
      this.#postWaiting();
      await this.#posting;
      await this.#post(`${failed ? 'Failed' : 'Stopped'}: ${reason}`, { event: 'end', failed });
    };
    await withinTime(LAST_POST_LIMIT_MS, 'the last post', finish()).catch(() => this.#noteFailure('no answer'));
    this.#closing.abort();
  }

  #postWaiting(): void {
    this.#rest = undefined;
    if (this.#waiting.length === 0) return;
    const lines = [...this.#waiting, ...(this.#leftOut > 0 ? [`and ${this.#leftOut} more`] : [])];
    [this.#waiting, this.#leftOut] = [[], 0];
    this.#posting = this.#post(lines.join('\n'), { event: 'alert' }).then(() => {
      this.#posting = undefined;
      this.#rest = setTimeout(() => this.#postWaiting(), LEAST_GAP_MS).unref();
    });
  }

  async #post(words: string, occasion: Occasion): Promise<void> {
    const message = `Reelbot ${this.#bot}: ${withoutUrlSecrets(words)}`.slice(0, LONGEST_TEXT);
    const body = {
      version: NOTICE_VERSION,
      ...occasion,
      bot: this.#bot,
      message,
      // Discord shows `content` and Slack `text`. Neither may take a game's words for a mention.
      content: message,
      allowed_mentions: { parse: [] },
      text: message.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
      mrkdwn: false,
    };
    const url = new URL(this.#url);
    const login = url.username || url.password ? decodeURIComponent(`${url.username}:${url.password}`) : null;
    const headers = {
      'content-type': 'application/json',
      // ntfy fills this template from the body.
      'x-template': 'yes',
      'x-message': '{{.message}}',
      ...(login && { authorization: `Basic ${Buffer.from(login).toString('base64')}` }),
    };
    try {
      const response = await fetch(Object.assign(url, { username: '', password: '' }), {
        method: 'POST',
        headers,
        body: JSON.stringify(body),
        redirect: 'manual',
        signal: AbortSignal.any([this.#closing.signal, AbortSignal.timeout(POST_LIMIT_MS)]),
      });
      await response.body?.cancel();
      if (response.ok) this.#failing = false;
      else this.#noteFailure(`status ${response.status}`);
    } catch (error) {
      this.#noteFailure(errorCode((error as Error).cause) ?? 'no answer');
    }
  }

  #noteFailure(cause: string): void {
    if (!this.#failing) this.#onNote(`A notification was not delivered (${cause}). Check the address in --notify.`);
    this.#failing = true;
  }
}
