// In a workspace of several games, nothing is changed unasked, nothing is mislaid, and what is changed can be undone.
import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { probeVideo } from '../../src/recording/video/probe.ts';
import { encodePng } from '../../src/vision/image-file.ts';
import { bot, ROOT } from '../support/cli.ts';
import { grey } from '../support/footage.ts';
import { readJsonFile } from '../support/live.ts';
import { filesIn, startUi, withoutProfile, workspaceWith } from '../support/ui.ts';

const TABLES = { profile: 'templates/tables', recording: 'recordings/tables-teach' };
const MOLES = { profile: 'templates/moles', recording: 'recordings/moles-check' };
const cwd = workspaceWith(TABLES.profile, TABLES.recording, MOLES.profile, MOLES.recording);
const at = (...path: string[]) => join(cwd, ...path);
let ui: Awaited<ReturnType<typeof startUi>>;

const ask = async (name: string, input?: object) => (await ui.call(name, input)).body;
const listed = async () => (await ask('workspace')).recordings.map(({ path }) => path);

beforeAll(async () => {
  ui = await startUi(cwd);
});
afterAll(() => ui.stop());

test('only footage of the same game is offered for a pass', async () => {
  const add = (name: string, as: string) => {
    cpSync(join(ROOT, 'recordings', name), at(as), { recursive: true });
    withoutProfile(at(as));
  };
  // It has the tables' own size, and an address on the same machine.
  add('monitor-check', 'recordings/another-game');
  expect(await ask('needs', TABLES)).toMatchObject([{ kind: 'footage' }]);
  add('tables-check', 'recordings/second');
  expect((await ask('needs', TABLES)).at(-1)).toMatchObject({ kind: 'gate', recording: 'recordings/second' });
  expect(await ask('footage', TABLES)).toMatchObject([
    { path: TABLES.recording, taughtFrom: true },
    { path: 'recordings/second', taughtFrom: false, profile: null },
  ]);
  for (const name of ['another-game', 'second']) rmSync(at('recordings', name), { recursive: true });
});

test('a new profile leaves a recording the one that it names, and can be undone', async () => {
  const { change } = await ask('createProfile', {
    profile: 'profiles/new',
    bot: 'fishing',
    recording: MOLES.recording,
  });
  expect(readJsonFile(at(MOLES.recording, 'manifest.json')).profile).toBe(MOLES.profile);
  await ask('swapFiles', { change });
  expect(existsSync(at('profiles/new'))).toBe(false);
  expect((await ask('swapFiles', { change })).error).toContain('undone already');
  await ask('swapFiles', { change, isRedo: true });
  expect(readJsonFile(at('profiles/new/profile.json')).bot).toBe('fishing');
  writeFileSync(at('profiles/new/profile.json'), '// Mine.', { flag: 'a' });
  expect((await ask('swapFiles', { change })).error).toContain('changed elsewhere');
});

test('teaching from the recording that holds the pass can be undone, and the pass is back', async () => {
  const checked = { ...TABLES, recording: 'recordings/tables-check' };
  const recordings = [checked.recording];
  cpSync(join(ROOT, checked.recording), at(checked.recording), { recursive: true });
  const standing = async () => (await ask('footage', checked))[0];
  await ask('gate', { ...checked, recordings });
  expect(await standing()).toMatchObject({ holdsPass: true, taughtFrom: false });
  const before = filesIn(cwd, [TABLES.profile]);
  const teaching = ask('teach', { ...checked, recordings, fromCountdown: false });
  await sleep(500);
  const meanwhile = at(TABLES.profile, 'notes.csv');
  writeFileSync(meanwhile, 'mine');
  const { change } = await teaching;
  expect(await standing()).toMatchObject({ holdsPass: false, taughtFrom: true });
  await ask('swapFiles', { change });
  expect(await standing()).toMatchObject({ holdsPass: true, taughtFrom: false });
  expect(filesIn(cwd, [TABLES.profile])).toMatchObject(before);
  expect(readFileSync(meanwhile, 'utf8')).toBe('mine');
  for (const path of [meanwhile, at(checked.recording)]) rmSync(path, { recursive: true });
});

test('an approval says which rows it changed, so that it can be taken back', async () => {
  const before = (await ask('labels', TABLES)).labels;
  const row = { field: 'action.click', fromMs: 0, toMs: 500, value: '1 1 9 9', others: {} };
  const { removed, added } = await ask('approve', { ...TABLES, rows: [row] });
  expect(added).toMatchObject([row]);
  const undo = () => ui.call('changeLabels', { recording: TABLES.recording, removed: added, added: removed });
  await undo();
  const texts = (rows: object[]) => rows.map((one) => JSON.stringify(one)).sort();
  expect(texts((await ask('labels', TABLES)).labels)).toEqual(texts(before));
  expect((await undo()).status).toBe(409);
});

test.each(['flight', 'incidents', 'dist'])(
  'an import called %s is listed, and the gate runs and names it',
  async (name) => {
    const upload = randomUUID();
    const body = await encodePng(grey({ width: 9, height: 9 }, 7));
    await fetch(`${ui.origin}/upload/${upload}?name=1.png&token=${ui.token}`, { method: 'POST', body });
    const { path } = await ask('import', { upload, name, isPictures: true });
    expect(await listed()).toContain(path);
    const { code, stderr } = await bot(['replay'], { cwd });
    expect([code, stderr]).toEqual([0, expect.stringContaining(`${join(path)} was skipped`)]);
    expect((await bot(['replay', path], { cwd })).code).toBe(2);
    rmSync(at(path), { recursive: true });
  },
);

test('a recording is renamed only to where both the list and the gate find it', async () => {
  const rename = (to: string) => ask('renameRecording', { recording: MOLES.recording, to });
  expect((await rename('incidents/a')).error).toContain('the gate looks only in recordings');
  expect((await rename(`${TABLES.recording}/a`)).error).toContain(`inside the recording ${TABLES.recording}`);
  for (const to of ['recordings/.a', 'recordings/a/b/c/d'])
    expect((await rename(to)).error).toContain('would not find');
  const inside = { ...MOLES, from: 0, to: 500, out: `${TABLES.recording}/a`, overlays: false };
  for (const name of ['clip', 'export']) expect((await ask(name, inside)).error).toContain('inside the recording');
  expect(await rename('bare')).toBe('recordings/bare');
  expect(await listed()).toContain('recordings/bare');
  await ask('renameRecording', { recording: 'recordings/bare', to: MOLES.recording });
});

test("a recording with a damaged manifest can be deleted, and a test's fixtures are not listed", async () => {
  for (const copy of ['recordings/damaged', 'test/fixtures/old'])
    cpSync(at(MOLES.recording), at(copy), { recursive: true });
  writeFileSync(at('recordings/damaged/manifest.json'), '{');
  expect(await listed()).toEqual(['recordings/damaged', MOLES.recording, TABLES.recording]);
  const id = await ask('deleteRecording', { recording: 'recordings/damaged' });
  expect(await listed()).toEqual([MOLES.recording, TABLES.recording]);
  await ask('restoreRecording', { id });
  expect(readFileSync(at('recordings/damaged/manifest.json'), 'utf8')).toBe('{');
  expect((await ask('deleteRecording', { recording: MOLES.profile })).error).toContain('no such recording');
});

test("another tab's replays do not take away the first's", async () => {
  const { id: analysis } = await ask('beginAnalysis', MOLES);
  await expect.poll(() => ask('timeline', { analysis }), { timeout: 60_000 }).toMatchObject({ isWhole: true });
  const moment = await ask('moment', { analysis, frame: 100 });
  for (let more = 0; more < 3; more++) await ask('beginAnalysis', MOLES);
  expect(await ask('moment', { analysis, frame: 100 })).toEqual(moment);
});

test('an export is finished, though the server is told to close meanwhile', async () => {
  const closing = await startUi(cwd);
  const span = { ...MOLES, from: 0, to: 20_000, out: 'exports/late.mp4', overlays: true };
  void closing.call('export', span).catch(() => {});
  await expect.poll(() => existsSync(at('exports')), { timeout: 60_000 }).toBe(true);
  expect((await closing.stop()).code).toBe(0);
  expect((await probeVideo(at(span.out))).durationMs).toBeGreaterThan(19_000);
});
