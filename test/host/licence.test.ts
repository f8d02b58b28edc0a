import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { profileFor } from '../../src/arena/index.ts';
import { RefusedError } from '../../src/core/errors.ts';
import {
  activate,
  checkKey,
  createIssuerKey,
  issueKey,
  requireLicence,
  revokeKeys,
} from '../../src/host/licence/index.ts';
import { loadProfile } from '../../src/host/load-bot.ts';
import { bot, scratch } from '../support/cli.ts';

function newIssuer() {
  const path = join(scratch(), 'issuer.pem');
  return { path, publicKey: createIssuerKey(path) };
}

function profileWith(license?: object) {
  const dir = scratch();
  writeFileSync(join(dir, 'profile.json'), JSON.stringify({ ...profileFor(), license }));
  return loadProfile(dir);
}

const issuer = newIssuer();
const { key, licence } = issueKey(issuer.path, { holder: 'Zoë "Z" Ünal', product: 'six', expires: '2999-03-01' });

describe('a key', () => {
  test('carries its terms, and survives being wrapped in a mail', () => {
    expect(checkKey(key.replace(/.{60}/g, '$&\r\n '), issuer)).toEqual({ valid: true, licence });
  });

  test('is good through its last day', () => {
    expect(checkKey(key, issuer, new Date('2999-03-01T23:59:59Z')).valid).toBe(true);
    expect(checkKey(key, issuer, new Date('2999-03-02T00:00:00Z'))).toMatchObject({
      reason: 'the key expired on 2999-03-01',
    });
  });

  test('is refused with any one character changed', () => {
    const changed = [...key].map((mark, at) => key.slice(0, at) + (mark === 'A' ? 'B' : 'A') + key.slice(at + 1));
    expect(changed.filter((each) => checkKey(each, issuer).valid)).toEqual([]);
  });

  test.each([
    ['not signed by this issuer', key, newIssuer()],
    ['not for seven', key, { ...issuer, product: 'seven' }],
    ['cut short', key.slice(0, -5), issuer],
    ['format version 2', key.replace('key-1', 'key-2'), issuer],
  ])('says when it is %s', (why, given, against) => {
    expect(checkKey(given, against)).toMatchObject({ valid: false, reason: expect.stringContaining(why) });
  });

  test('is not issued on unsound terms', async () => {
    expect(() => issueKey(issuer.path, { holder: ' ' })).toThrow('--holder');
    expect(() => issueKey(issuer.path, { holder: 'A', expires: '2031-02-30' })).toThrow('is not a date');
    const { path } = (await profileWith()).file;
    expect(() => issueKey(path, { holder: 'A' })).toThrow('not an Ed25519 private key');
  });
});

test("the issuer's key is private to its owner, and never overwritten", () => {
  if (process.platform !== 'win32') expect(statSync(issuer.path).mode & 0o777).toBe(0o600);
  expect(() => createIssuerKey(issuer.path)).toThrow('this file exists');
});

describe('acting', () => {
  test('needs a key only where the profile names an issuer', async () => {
    const free = await profileWith();
    expect(() => requireLicence(free)).not.toThrow();
    const profile = await profileWith({ publicKey: issuer.publicKey });
    expect(() => requireLicence(profile)).toThrow(RefusedError);
    activate(profile, key);
    expect(() => activate(profile, issueKey(newIssuer().path, { holder: 'B' }).key)).toThrow(RefusedError);
    expect(() => requireLicence(profile)).not.toThrow();
  });

  test("ends with a revocation, and a missing or another issuer's list does not bring it back", async () => {
    const profile = await profileWith({ publicKey: issuer.publicKey, revocations: 'revoked.txt' });
    const list = join(profile.file.dir, 'revoked.txt');
    revokeKeys(issuer.path, list, []);
    activate(profile, key);
    revokeKeys(issuer.path, list, [licence.id]);
    expect(revokeKeys(issuer.path, list, ['0123456789abcdef'])).toHaveLength(2);
    expect(() => requireLicence(profile)).toThrow('has been revoked');
    rmSync(list);
    expect(() => requireLicence(profile)).toThrow('is missing');
    revokeKeys(newIssuer().path, list, []);
    expect(() => requireLicence(profile)).toThrow('not signed by this issuer');
    expect(() => revokeKeys(issuer.path, list, [])).toThrow('not signed by this issuer');
  });
});

test('bot license takes a key from keygen to activation', async () => {
  const cwd = scratch();
  const run = (...args: string[]) => bot(['license', ...args], { cwd });
  const publicKey = (await run('keygen')).stdout.trim();
  const issued = (await run('issue', '--holder', 'Ada', '--days', '30')).stdout;
  writeFileSync(join(cwd, 'ada.key'), issued);
  const { dir } = (await profileWith({ publicKey })).file;
  expect(await run('activate', 'ada.key', '--profile', dir)).toMatchObject({ code: 0 });
  expect(readFileSync(join(dir, 'license.key'), 'utf8')).toBe(issued);
  expect(JSON.parse((await run('verify', '--profile', dir, '--json')).stdout)).toMatchObject({
    valid: true,
    licence: { holder: 'Ada' },
  });
  expect(await run('verify', key, '--public-key', publicKey)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Not valid'),
  });
});
