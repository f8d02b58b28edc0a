import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { whyNotActing } from '../../src/gate/pass-rules.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { editProfile } from '../../src/profile/edit.ts';
import { bot, ROOT, scratch } from '../support/cli.ts';
import { MOLES, molesWith, playMoles, replaceIn } from '../support/moles.ts';

const refusal = async (profile: string) => whyNotActing(await loadBot(profile));
const setKey = (profile: string, keys: string[], value: unknown) =>
  editProfile(join(profile, 'profile.json'), [{ keys, value }]);

describe('a pass', () => {
  it.each<[string, (line: string) => boolean, RegExp]>([
    ['action labels', (line) => !line.startsWith('action.'), /no action labels.*bot approve/],
    ['labels on half the frames', (line) => !/^hole2,.*none/.test(line), /hole2 on under half of the frames/],
  ])('needs %s, whatever the version of the profile', async (_, keeps, reason) => {
    const { profile, keepLabels, gate } = molesWith();
    keepLabels(keeps);
    expect(await gate()).toMatchObject({
      passed: true,
      passes: [{ mayAct: false, reason: expect.stringMatching(reason) }],
    });
    setKey(profile, ['version'], 1);
    expect((await gate()).passes).toMatchObject([{ mayAct: false, reason: expect.stringMatching(reason) }]);
  });

  it('needs two values of a kind', async () => {
    const constant =
      "see: ({ frame }) => ({ lamp: { value: 'on', region: holes[0], score: 1 }, ...Object.fromEntries(names.map((name, at) => [name, lookInto(frame, holes[at], leastShare)])) }), unused: ({ frame }) =>";
    const { labels, gate } = molesWith(
      'see: ({ frame }) =>',
      constant,
      "mole: 'event'",
      "mole: 'event', lamp: 'class'",
      "name: 'moles',",
      "decidesBy: ['lamp'],",
    );
    writeFileSync(labels, 'lamp,0,40000,on\n', { flag: 'a' });
    expect((await gate()).passes[0].reason).toMatch(/only one value, "on", for lamp/);
  });

  it('needs each value that the bot says a field must show', async () => {
    const mustShow = (values: string) => molesWith("name: 'moles',", `mustShow: { hole1: [${values}] },`);
    expect((await mustShow("'mole'").gate()).passes).toMatchObject([{ mayAct: true }]);
    expect((await mustShow("'mole', 'badger'").gate()).passes[0].reason).toContain('no hole1 of badger');
  });

  it("is undone by a failure under the recording's own labels, and by no other", async () => {
    const { cwd, profile, labels, gate } = molesWith();
    await gate();
    const harder = readFileSync(labels, 'utf8').replace(/,mole,$/m, ',bomb,');
    writeFileSync(join(cwd, 'other.csv'), harder);
    expect([(await gate({ labels: join(cwd, 'other.csv') })).passed, await refusal(profile)]).toEqual([false, null]);
    writeFileSync(labels, harder);
    expect((await gate()).passes[0].reason).toMatch(/^it now fails on .*moles-check, which undid its pass/);
  });

  it('outlives comments and reformatting, and no change in what the bot loads or how it is captured', async () => {
    const loads = `import { readFileSync } from 'node:fs';
      const { extra } = JSON.parse(readFileSync(new URL('table.json', import.meta.url), 'utf8'));
      require('helper'); const FUR =`;
    const { profile, gate } = molesWith('const FUR =', loads);
    const [module, table, helper] = ['bot.ts', 'table.json', 'node_modules/helper/package.json'].map((name) =>
      join(profile, name),
    );
    mkdirSync(join(helper, '..'), { recursive: true });
    writeFileSync(join(helper, '../index.js'), '');
    writeFileSync(helper, '{"name":"helper","version":"1.0.0"}');
    writeFileSync(table, '{"extra":1}');
    await gate();
    const reformatted = readFileSync(module, 'utf8')
      .replaceAll("'", '"')
      .replaceAll('\n  ', '\r\n\t')
      .replace('interface State', '// Mine.\n/** Too. */ interface State');
    writeFileSync(module, reformatted);
    writeFileSync(table, '{ "extra": 1 }\n');
    setKey(profile, ['page', 'url'], 'http://127.0.0.1:1/');
    expect(await refusal(profile)).toBeNull();

    const settings = join(profile, 'profile.json');
    for (const [path, from, to, reason] of [
      [table, '1', '2', /module have changed/],
      [helper, '1.0.0', '1.0.1', /module have changed/],
      [module, '181', '180', /module have changed/],
      [
        settings,
        '"canvas"',
        '"capture": "screencast", "canvas"',
        /page.capture has changed .* from auto to screencast/,
      ],
      [settings, '"canvas"', '"deviceScale": 2, "canvas"', /page.deviceScale has changed/],
      [
        join(profile, 'pass.json'),
        'detectors": ',
        'detectors": 9',
        /behaviour version of Reelbot's detectors has changed/,
      ],
    ]) {
      const before = readFileSync(path);
      replaceIn(path, from, to);
      expect(await refusal(profile)).toMatch(reason);
      writeFileSync(path, before);
    }
  });

  it('is undone by a failure on a recording that it did not rest on, and ends on that one verdict', async () => {
    const { cwd, profile, recording, gate } = molesWith();
    await gate();
    cpSync(recording, join(cwd, 'other'), { recursive: true });
    editProfile(join(cwd, 'other/manifest.json'), [{ keys: ['id'], value: 'another session' }]);
    replaceIn(join(cwd, 'other/labels.csv'), ',mole,', ',bomb,');
    const { stdout } = await bot(['replay', 'other', '--assert-accuracy', '0.99'], { cwd });
    expect(stdout.trimEnd().split('\n').at(-1)).toMatch(/^FAIL in 1 of 1 recording.*may not act/);
    expect([stdout.includes('has its pass'), await refusal(profile)]).toEqual([
      false,
      'it has not passed the accuracy gate',
    ]);
  });

  it('is not called one while the profile may not act', async () => {
    const { cwd, keepLabels } = molesWith();
    keepLabels((line) => !line.startsWith('action.'));
    const { code, stdout } = await bot(['replay', '--assert-accuracy', '0.99'], { cwd });
    expect([code, stdout.includes('PASS')]).toEqual([0, false]);
    expect(stdout.trimEnd().split('\n').at(-1)).toMatch(
      /^NOT ENOUGH TO ACT .* may not act: its pass had no action labels/,
    );
  });

  it('of an earlier Reelbot is stale, and the refusal gives the commands to earn it again', async () => {
    const { code, stderr } = await bot(['live', '--profile', 'test/fixtures/v2/moles', '--act']);
    expect(code).toBe(1);
    expect(stderr).toMatch(
      /rules, which were weaker[\s\S]*bot approve REC --profile test[\s\S]*bot replay REC .* 0\.99/,
    );
  });

  it.each([
    ['cast', 'Enter'],
    ['reel', { click: { x: 5, y: 5 } }],
    ['keyHoldMs', 900],
  ])("is undone by a change of fishing's %s", async (key, value) => {
    const profile = scratch();
    cpSync(join(ROOT, 'templates/fishing'), profile, { recursive: true });
    const before = (await loadBot(profile)).fingerprint;
    setKey(profile, [key], value);
    expect((await loadBot(profile)).fingerprint).not.toEqual(before);
  });

  it('covers a setting of the bot that is called `page`, and the order of a record', async () => {
    const { profile } = molesWith('settings: {', 'settings: { shop: z.record(z.string(), z.number()).optional(),');
    const fingerprints = new Set();
    for (const shop of [
      { page: 1, row: 1 },
      { page: 2, row: 1 },
      { row: 1, page: 2 },
    ]) {
      setKey(profile, ['shop'], undefined);
      setKey(profile, ['shop'], shop);
      fingerprints.add((await loadBot(profile)).fingerprint.fingerprint);
    }
    expect(fingerprints.size).toBe(3);
  });

  it('cannot cover a file that is first read in play, so that is refused', async () => {
    const reads = "require('node:fs').readFileSync(new URL('profile.json', import.meta.url)); const clicks =";
    await expect(molesWith('const clicks =', reads).gate()).rejects.toThrow(
      /`step` loads \S+profile.json while it runs/,
    );
  });
});

it('`bot replay --all` gates and verifies all that a project has, and fails for either', async () => {
  const { cwd, profile, keepLabels } = molesWith();
  const all = () => bot(['replay', '--all', '--junit', 'r.xml'], { cwd });
  const { recording } = await playMoles(cwd);
  editProfile(join(recording, 'manifest.json'), [{ keys: ['profile'], value: MOLES.profile }]);
  cpSync(profile, join(cwd, 'spare'), { recursive: true });
  expect(await all()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Accuracy 100.*Verified/s),
    stderr: expect.stringContaining('spare was not checked'),
  });
  replaceIn(join(profile, 'bot.ts'), 'label: hole', "label: 'whack'");
  expect(await all()).toMatchObject({ code: 1, stdout: expect.stringContaining('differs in effects') });
  replaceIn(join(profile, 'bot.ts'), "label: 'whack'", 'label: String(hole)');
  keepLabels((line) => !line.startsWith('action.'));
  expect(await all()).toMatchObject({ code: 1, stdout: expect.stringContaining('as a profile has no pass') });
  expect(readFileSync(join(cwd, 'r.xml'), 'utf8')).toMatch(/failures="1"[\s\S]*name="has its pass"/);
});
