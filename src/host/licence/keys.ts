import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { writeDurably } from '../../files/durable.ts';
import { readText } from '../../files/text.ts';
import { openToken, publicKeyText, readIssuerKey, signToken } from './signing.ts';

const ID_SHAPE = /^[0-9a-f]{16}$/;
const day = z.iso.date();

const licenceSchema = z.object({
  id: z.string(),
  holder: z.string(),
  product: z.string().nullable(),
  issued: day,
  /** The last day on which it is good, in UTC. Null if it never expires. */
  expires: day.nullable(),
});
const revocationsSchema = z.object({ issued: day, ids: z.array(z.string()) });

export type Licence = z.output<typeof licenceSchema>;

/** What a key is checked against. `revocations` is the path of a signed list. */
export interface Issuer {
  publicKey: string;
  product?: string;
  revocations?: string;
}

export type KeyCheck = { valid: true; licence: Licence } | { valid: false; reason: string; licence: Licence | null };

export function dayOf(date: Date): string {
  return date.toISOString().slice(0, 10);
}

export function issueKey(
  issuerKeyPath: string,
  terms: { holder: string; product?: string; expires?: string },
  now: Date = new Date(),
): { key: string; licence: Licence } {
  const { product = null, expires = null } = terms;
  const holder = terms.holder.trim();
  if (!/^\P{Cc}+$/u.test(holder)) throw new InputError('--holder', 'this is not a name', 'Give one line of text.');
  if (expires !== null && !day.safeParse(expires).success) {
    throw new InputError('--expires', `"${expires}" is not a date`, 'Write it as YYYY-MM-DD.');
  }
  const licence = { id: randomBytes(8).toString('hex'), holder, product, issued: dayOf(now), expires };
  return { key: signToken('key', licence, readIssuerKey(issuerKeyPath)), licence };
}

/** Adds to a signed list, or starts one, and returns every id in it. */
export function revokeKeys(issuerKeyPath: string, listPath: string, ids: string[], now: Date = new Date()): string[] {
  const stray = ids.find((id) => !ID_SHAPE.test(id));
  if (stray !== undefined) {
    throw new InputError(stray, "this is not a key's id", 'Give the 16 characters that `issue` and `verify` print.');
  }
  const privateKey = readIssuerKey(issuerKeyPath);
  const before = existsSync(listPath) ? readRevocations(listPath, publicKeyText(privateKey)) : { content: { ids: [] } };
  if ('problem' in before) throw new InputError(listPath, `this list ${before.problem}`, 'Name another --list.');
  const all = [...new Set([...before.content.ids, ...ids])];
  writeDurably(listPath, `${signToken('revocations', { issued: dayOf(now), ids: all }, privateKey)}\n`);
  return all;
}

function readRevocations(path: string, publicKey: string): { content: { ids: string[] } } | { problem: string } {
  return existsSync(path)
    ? openToken('revocations', readText(path), publicKey, revocationsSchema)
    : { problem: 'is missing' };
}

function objectionTo(licence: Licence, { publicKey, product, revocations }: Issuer, now: Date): string | null {
  if (product !== undefined && licence.product !== product) return `the key is not for ${product}`;
  if (licence.expires !== null && dayOf(now) > licence.expires) return `the key expired on ${licence.expires}`;
  if (revocations === undefined) return null;
  // A list that cannot be trusted refuses every key, or deleting it would bring revoked ones back.
  const list = readRevocations(revocations, publicKey);
  if ('problem' in list) return `the revocation list ${revocations} ${list.problem}`;
  return list.content.ids.includes(licence.id) ? 'the key has been revoked' : null;
}

export function checkKey(key: string, issuer: Issuer, now: Date = new Date()): KeyCheck {
  const opened = openToken('key', key, issuer.publicKey, licenceSchema);
  if ('problem' in opened) return { valid: false, reason: `the key ${opened.problem}`, licence: null };
  const reason = objectionTo(opened.content, issuer, now);
  return reason ? { valid: false, reason, licence: opened.content } : { valid: true, licence: opened.content };
}
