import type { Api } from './types.ts';

export const TOKEN: string = new URLSearchParams(location.search).get('token') ?? '';

export type Input<Name extends keyof Api> = Api[Name]['input'];
export type Output<Name extends keyof Api> = Api[Name]['output'];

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
  if (!response.ok) throw new Error(body.error);
  return body;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
