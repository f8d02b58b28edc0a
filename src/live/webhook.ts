import { unescape as percentDecoded } from 'node:querystring';
import { errorCode, InputError } from '../core/errors.ts';

const NOTICE_VERSION = 1;
/** Discord refuses over 2,000 characters, and ntfy over 4,096 bytes. */
const LONGEST = { characters: 1900, bytes: 4000 };

export type WebhookEvent = { event: 'alert' } | { event: 'end'; failed: boolean };

export interface DeliveryFailure {
  cause: string;
  /** False if the same post would be turned away again. */
  mayPass: boolean;
  /** How long the service asked to be left alone. */
  waitMs: number;
}

export const fitsOnePost = (message: string): boolean =>
  message.length <= LONGEST.characters && Buffer.byteLength(message) <= LONGEST.bytes;

function shortened(message: string): string {
  if (fitsOnePost(message)) return message;
  // This takes whole characters only.
  const { read } = new TextEncoder().encodeInto(message, new Uint8Array(LONGEST.bytes));
  return `${message.slice(0, Math.min(read, LONGEST.characters)).replace(/\p{Surrogate}$/u, '')}…`;
}

/** `Retry-After` gives seconds or a date. */
function askedWaitMs({ headers }: Response): number {
  const asked = headers.get('retry-after') ?? '0';
  return (Number.isNaN(Number(asked)) ? Date.parse(asked) - Date.now() : 1000 * Number(asked)) || 0;
}

/** An address that takes posts in a form that Discord, Slack and ntfy all show. It is never shown or kept. */
export class Webhook {
  readonly #url: URL;
  readonly #headers: Record<string, string>;

  constructor(address: string) {
    if (!URL.canParse(address) || !/^https?:$/.test(new URL(address).protocol))
      throw new InputError('--notify', 'this is not a web address', 'Give the whole webhook, from https:// on.');
    const { username, password } = new URL(address);
    const login = (username || password) && percentDecoded(`${username}:${password}`);
    this.#url = Object.assign(new URL(address), { username: '', password: '' });
    this.#headers = {
      'content-type': 'application/json',
      // ntfy fills this template from the body.
      'x-template': 'yes',
      'x-message': '{{.message}}',
      ...(login && { authorization: `Basic ${Buffer.from(login).toString('base64')}` }),
    };
  }

  /** Tries once. Null if the post was delivered. */
  async post(bot: string, words: string, occasion: WebhookEvent, signal: AbortSignal): Promise<DeliveryFailure | null> {
    const message = shortened(words);
    const body = JSON.stringify({
      version: NOTICE_VERSION,
      ...occasion,
      bot,
      message,
      // Discord shows `content` and Slack `text`. Neither may take a game's words for a mention.
      content: message,
      allowed_mentions: { parse: [] },
      text: message.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
      mrkdwn: false,
    });
    try {
      const request = { method: 'POST', headers: this.#headers, body, redirect: 'manual', signal } as const;
      const response = await fetch(this.#url, request);
      await response.body?.cancel();
      const { ok, status } = response;
      const mayPass = status === 408 || status === 429 || status >= 500;
      return ok ? null : { cause: `status ${status}`, mayPass, waitMs: askedWaitMs(response) };
    } catch (error) {
      return { cause: errorCode((error as Error).cause) ?? 'no answer', mayPass: true, waitMs: 0 };
    }
  }
}
