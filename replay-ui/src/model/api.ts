import type { Api } from './types.ts';

export const TOKEN: string = new URLSearchParams(location.search).get('token') ?? '';

export type Input<Name extends keyof Api> = Api[Name]['input'];
export type Output<Name extends keyof Api> = Api[Name]['output'];

const OVERTAKEN = 409;

export class Refusal extends Error {
  /** What it was about has been changed elsewhere, so asking again would not help. */
  readonly isOvertaken: boolean;

  constructor(message: string, status: number) {
    super(message);
    this.isOvertaken = status === OVERTAKEN;
  }
}

export async function call<Name extends keyof Api>(
  name: Name,
  input: Input<Name>,
  signal?: AbortSignal,
): Promise<Output<Name>> {
  const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
  const response = await fetch(`/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input), signal }).catch(
    () => {
      throw new Error('The server cannot be reached.\nCheck that `bot ui` is still running.');
    },
  );
  if (response.headers.get('content-type') === 'application/octet-stream')
    return new Uint8Array(await response.arrayBuffer()) as Output<Name>;
  const body = await response.json();
  if (!response.ok) throw new Refusal(body.error, response.status);
  return body;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
