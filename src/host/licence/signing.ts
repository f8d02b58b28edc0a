import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, sign, verify } from 'node:crypto';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { isDiskFull, writingTo } from '../../files/disk-errors.ts';
import { keepFileOutOfGit } from '../../files/git.ts';
import { readText } from '../../files/text.ts';
import { PUBLIC_KEY_SHAPE } from '../../profile/profile.ts';

const VERSION = 1;
const TOKEN = /^(reelbot-[a-z]+-(\d+)\.([\w-]+))\.([\w-]{86})$/;

/** The kind is signed along with the content, so that one kind of token cannot pass for the other. */
export type TokenKind = 'key' | 'revocations';

/** The 32 bytes of the key, in base64url. */
export function publicKeyText(privateKey: KeyObject): string {
  return createPublicKey(privateKey).export({ format: 'jwk' }).x as string;
}

/** Writes a new private key that only its owner can read, and returns the public one. */
export function createIssuerKey(path: string): string {
  if (existsSync(path)) {
    throw new InputError(path, 'this file exists, and a lost issuer key cannot be made again', 'Choose another --out.');
  }
  let { privateKey } = generateKeyPairSync('ed25519');
  // A key that begins with a dash would be taken for a flag by many a script.
  while (publicKeyText(privateKey).startsWith('-')) ({ privateKey } = generateKeyPairSync('ed25519'));
  mkdirSync(dirname(path), { recursive: true });
  keepFileOutOfGit(path);
  const pem = privateKey.export({ type: 'pkcs8', format: 'pem' });
  try {
    writingTo(path, () => writeFileSync(path, pem, { flag: 'wx', mode: 0o600, flush: true }));
  } catch (error) {
    // Half a key would block the next try.
    if (isDiskFull(error)) rmSync(path, { force: true });
    throw error;
  }
  return publicKeyText(privateKey);
}

export function readIssuerKey(path: string): KeyObject {
  const text = readText(path);
  try {
    const key = createPrivateKey(text);
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch {
    // Reported below, like a key of another type.
  }
  throw new InputError(path, 'this is not an Ed25519 private key', 'Name the file that `bot license keygen` wrote.');
}

export function signToken(kind: TokenKind, content: object, privateKey: KeyObject): string {
  const signed = `reelbot-${kind}-${VERSION}.${Buffer.from(JSON.stringify(content)).toString('base64url')}`;
  return `${signed}.${sign(null, Buffer.from(signed), privateKey).toString('base64url')}`;
}

function importPublicKey(text: string): KeyObject {
  if (PUBLIC_KEY_SHAPE.test(text))
    return createPublicKey({ key: { kty: 'OKP', crv: 'Ed25519', x: text }, format: 'jwk' });
  throw new InputError('--public-key', 'this is not a public key', 'Give the 43 characters that keygen printed.');
}

/** The signed content, or why it cannot be trusted. Mail wraps long lines, so white space is ignored. */
export function openToken<Content>(
  kind: TokenKind,
  token: string,
  publicKey: string,
  schema: z.ZodType<Content>,
): { content: Content } | { problem: string } {
  const key = importPublicKey(publicKey);
  const [, signed, version, body, signature] = TOKEN.exec(token.replace(/\s/g, '')) ?? [];
  if (!signed?.startsWith(`reelbot-${kind}-`)) return { problem: 'is cut short or is something else' };
  if (Number(version) > VERSION) {
    return { problem: `is format version ${version}, and this Reelbot reads up to version ${VERSION}` };
  }
  const bytes = Buffer.from(signature, 'base64url');
  if (bytes.toString('base64url') !== signature || !verify(null, Buffer.from(signed), key, bytes)) {
    return { problem: 'was not signed by this issuer, or has been changed' };
  }
  try {
    return { content: schema.parse(JSON.parse(Buffer.from(body, 'base64url').toString())) };
  } catch {
    return { problem: 'is signed, but its content is not understood' };
  }
}
