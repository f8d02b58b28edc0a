// What the Script view is told, and what it writes.
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { merged } from '../../replay-ui/src/model/text-changes.ts';
import { centreOf } from '../../src/core/geometry.ts';
import { bot } from '../support/cli.ts';
import { recordPlay } from '../support/plays.ts';
import { playToy, scriptWith } from '../support/toy-game.ts';
import { filesIn, startUi, workspaceWith } from '../support/ui.ts';

const ERRANDS = { profile: 'templates/errands', recording: 'recordings/errands-play' };
const cwd = workspaceWith(ERRANDS.profile, ERRANDS.recording);
let ui: Awaited<ReturnType<typeof startUi>>;

const ask = async (name: string, input?: object) => (await ui.call(name, input)).body;

function toyScript(name: string, ...given: Parameters<typeof scriptWith>) {
  cpSync(scriptWith(...given), join(cwd, name), { recursive: true });
  return name;
}

async function verdictOn(subject: object) {
  const { id: analysis } = await ask('beginAnalysis', subject);
  await expect.poll(() => ask('timeline', { analysis }), { timeout: 60_000 }).toMatchObject({ isWhole: true });
  return (await ask('timeline', { analysis })).script;
}

beforeAll(async () => {
  ui = await startUi(cwd);
  const boxes = [20, 120, 220].map((x) => ({ colour: 'red' as const, x }));
  await recordPlay(
    { show: () => [...boxes, { colour: 'blue', y: 100 }] },
    async (hand) => {
      for (const at of [
        { x: 130, y: 30 },
        { x: 30, y: 110 },
      ])
        await hand.wait(700).then(() => hand.click(at));
      await hand.wait(700);
    },
    join(cwd, 'play'),
  );
});
afterAll(() => ui.stop());

test('each step has the line that makes it, and a failure has both actions', async () => {
  const profile = toyScript('wrong', "await game.click('middle');\nawait game.click('middle');", {
    locators: 'middle: colour([255, 0, 0]).nth(1)',
  });
  expect(await ask('playSteps', { profile, recording: 'play' })).toMatchObject([
    { text: 'click 130,30', picture: expect.stringContaining('image/jpeg') },
    { text: 'click 30,110', span: { field: 'action.click' } },
  ]);
  expect(await verdictOn({ profile, recording: 'play' })).toMatchObject({
    lines: ['bot.ts:4', null],
    failure: { step: 2, line: 'bot.ts:5', actual: { points: [{ x: 130, y: 30 }] } },
  });
});

test("a locator's match and its near misses each say why", async () => {
  const locators = 'second: colour([255, 0, 0]).in({ x: 0, y: 0, width: 200, height: 90 }).nth(1)';
  const subject = { profile: toyScript('narrow', '', { locators }), recording: 'play', ms: 0 };
  expect((await ask('matches', { ...subject, locator: 'second' })).matches).toMatchObject([
    { kind: 'found', point: { x: 130, y: 30 } },
    { kind: 'miss', region: { x: 20 }, text: 'the locator takes match 1' },
    { kind: 'miss', region: { x: 220 }, text: expect.stringContaining('it is outside') },
  ]);
  expect(await ask('matches', { ...subject, locator: 'green' })).toMatchObject({
    reason: expect.stringContaining('the largest patch has 0 pixels'),
    matches: [],
  });
});

test('after a mend, an incident says that the locator is now found, and blames no later line', async () => {
  const body = "await game.click('start', { timeoutMs: 2000 });\nawait game.click('green', { timeoutMs: 500 });";
  const withStart = (colour: string) => ({ locators: `start: colour('${colour}')` });
  const show = () => [{ colour: 'blue' as const }];
  await playToy(scriptWith(body, withStart('#ff0000')), { show }, { record: join(cwd, 'incident') });
  const profile = toyScript('mended', body, withStart('#0000ff'));
  const { newAction, failure } = await verdictOn({ profile, recording: 'incident' });
  expect(newAction).toMatchObject({ line: 'bot.ts:4' });
  expect(failure.message).toMatch(/^start is now found.*The footage ends there/);
  const { stderr } = await bot(['replay', 'incident', '--profile', profile], { cwd });
  expect(stderr).toContain('start is now found');
  expect(stderr).not.toContain('green');
});

test('a save keeps line ends, takes code that does not compile, and never goes over a change on disk', async () => {
  const profile = toyScript('edited', '');
  const path = join(cwd, profile, 'bot.ts');
  writeFileSync(path, readFileSync(path, 'utf8').replaceAll('\n', '\r\n'));
  const [file] = await ask('sources', { profile });
  const { revision } = await ask('saveSource', { profile, ...file, text: `${file.text}\n(\n` });
  expect(readFileSync(path, 'utf8')).toMatch(/;\r\n\(\r\n$/);
  expect(await ask('sources', { profile })).toMatchObject([{ name: 'bot.ts', revision }]);
  writeFileSync(path, '// Theirs.');
  expect((await ui.call('saveSource', { profile, ...file, revision })).status).toBe(409);
  expect((await ui.call('saveSource', { profile, ...file, name: 'profile.json' })).status).toBe(400);
  expect(readFileSync(path, 'utf8')).toBe('// Theirs.');
});

test('a save to a file that the script imports from elsewhere is seen', async () => {
  const profile = toyScript('importing', "await game.click('red');", { locators: 'more' });
  writeFileSync(join(cwd, 'shared.ts'), "import { colour } from 'reelbot'; export const more = colour('#123456');");
  writeFileSync(join(cwd, profile, 'bot.ts'), "\nimport { more } from '../shared.ts';", { flag: 'a' });
  const before = await ask('profile', { profile });
  const file = (await ask('sources', { profile })).find(({ name }) => name === '../shared.ts');
  await ask('saveSource', { profile, ...file, text: `${file.text} throw new Error('broken');` });
  const after = await ask('profile', { profile });
  expect([before.problem, after.stamp === before.stamp]).toEqual([null, false]);
});

test('typing and a change on disk are joined, unless they are on the same lines', () => {
  expect(merged('a\nb\nc', 'A\nb\nc', 'a\nb\nc\nd')).toBe('A\nb\nc\nd');
  expect(merged('a\nb\nc', 'a\nb\nC', 'z\na\nb\nc')).toBe('z\na\nb\nC');
  expect(merged('a\nb\nc', 'a\nbx\nc', 'a\nyb\nc')).toBeNull();
  expect(merged('a\nb\nc\nd\ne', 'A\nb\nc\nd\nE', 'a\nb\nC\nd\ne')).toBe('A\nb\nC\nd\nE');
});

test('a thing with no words gets a picture, whose footage then earns no pass, and that can be undone', async () => {
  const { ms } = (await ask('playSteps', ERRANDS)).find(({ text }) => text.startsWith('drag'));
  const [chest] = (await ask('matches', { ...ERRANDS, ms, locator: 'chest' })).matches;
  const { x, y } = centreOf(chest.region);
  const pointing = { ...ERRANDS, ms, at: { x: Math.round(x), y: Math.round(y) } };
  expect((await ask('pointAt', pointing)).code).toMatch(/^picture\('picture1.png'\)/);
  const before = filesIn(cwd, [ERRANDS.profile]);
  expect((await ask('writePointed', { ...pointing, locator: 'chest', as: 'new' })).error).toContain('has this name');
  const { change } = await ask('writePointed', { ...pointing, locator: 'box', as: 'new' });
  expect((await ask('matches', { ...pointing, locator: 'box' })).matches[0].kind).toBe('found');
  expect(await ask('footage', ERRANDS)).toMatchObject([{ taughtFrom: true }]);
  await ask('swapFiles', { change });
  expect(filesIn(cwd, [ERRANDS.profile])).toMatchObject(before);
  expect(existsSync(join(cwd, ERRANDS.profile, 'picture1.png'))).toBe(false);
});

test('a repair is shown before it is written, and is refused once the script has changed', async () => {
  const locators = 'middle: colour([255, 0, 0]).nth(1)';
  const profile = toyScript('repaired', "await game.click('middle');\nawait game.click('green');", { locators });
  const module = join(cwd, profile, 'bot.ts');
  const broken = readFileSync(module, 'utf8');
  const { id, changes, cutFrom } = await ask('repair', { profile, recording: 'play' });
  expect([changes, cutFrom]).toMatchObject([
    [{ locator: 'green', now: expect.stringContaining('image/png') }],
    ['play'],
  ]);
  expect(readFileSync(module, 'utf8')).toBe(broken);
  writeFileSync(module, `${broken}// Mine.\n`);
  expect((await ask('takeRepair', { id })).error).toContain('it has changed');
  writeFileSync(module, broken);
  await ask('takeRepair', { id });
  expect(readFileSync(module, 'utf8')).toContain(changes[0].after);
  expect((await verdictOn({ profile, recording: 'play' })).failure).toBeNull();
});

test('coverage names the lines and locators that no recording exercised', async () => {
  const body =
    "await game.click('middle');\nif (await game.sees('green'))\n  await game.click('green');\nawait game.click('blue');";
  const profile = toyScript('covered', body, { locators: 'middle: colour([255, 0, 0]).nth(1)' });
  expect(await ask('coverage', { profile, recording: 'play' })).toMatchObject({
    unrunLines: [{ file: 'bot.ts', line: 6 }],
    unfoundLocators: ['red', 'green', 'white'],
  });
});
