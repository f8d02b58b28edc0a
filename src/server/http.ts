import type { IncomingMessage, ServerResponse } from 'node:http';
import { errorCode, InputError, RefusedError } from '../core/errors.ts';

const MAX_BODY_BYTES = 32 * 2 ** 20;

const SAFE_HEADERS = {
  'content-security-policy': "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** What the page is told of anything that was thrown. */
export function asHttpError(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof InputError) return new HttpError(400, error.message);
  if (error instanceof RefusedError) return new HttpError(409, error.message);
  const message = error instanceof Error ? error.message : String(error);
  if (!errorCode(error)?.match(/^E[A-Z]+$/)) return new HttpError(500, message);
  return new HttpError(400, `${message}\nCheck the path, its permissions and the free space on that disk.`);
}

export function beginReply(response: ServerResponse, status: number, type: string, cache = 'no-store'): ServerResponse {
  return response.writeHead(status, { ...SAFE_HEADERS, 'content-type': type, 'cache-control': cache });
}

/** Bytes go as they are, and all else as JSON. */
export function reply(response: ServerResponse, status: number, value: unknown): void {
  if (value instanceof Uint8Array) beginReply(response, status, 'application/octet-stream').end(value);
  else beginReply(response, status, 'application/json').end(JSON.stringify(value ?? null));
}

export async function readJsonBody(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of request) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) throw new HttpError(413, 'The request is too large.');
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString() || '{}');
  } catch {
    throw new HttpError(400, 'The request is not JSON.');
  }
}
