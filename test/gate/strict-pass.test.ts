import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { whyNotActing } from '../../src/gate/pass-rules.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { editProfile } from '../../src/profile/edit.ts';
import { bot } from '../support/cli.ts';
import { MOLES, molesWith, playMoles, replaceIn } from '../support/moles.ts';

const standing = async (profile: string) => whyNotActing(await loadBot(profile));
const setKey = (profile: string, keys: string[], value: unknown) =>
  editProfile(join(profile, 'profile.json'), [{ keys, value }]);

describe('a version 2 pass', () => {
  it.each<[string, (line: string) => boolean, RegExp]>([
    ['action labels', (line) => !line.startsWith('action.'), /no action labels.*bot approve/],
    ['labels on half the frames', (line) => !/^hole2,.*none/.test(line), /hole2 on under half of the frames/],
  ])('needs %s, which version 1 does without', async (_, keeps, reason) => {
    const { profile, keepLabels, gate } = molesWith();
    keepLabels(keeps);
    expect(await gate()).toMatchObject({
      passed: true,
      passes: [{ mayAct: false, reason: expect.stringMatching(reason) }],
    });
    setKey(profile, ['version'], 1);
    expect((await gate()).passes).toMatchObject([{ mayAct: true, hint: expect.stringContaining('bot upgrade') }]);
    await bot(['upgrade', profile]);
    expect(await standing(profile)).toBe('its pass was earned as a version 1 profile');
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

  it("is undone by a failure under the recording's own labels, and by no other", async () => {
    const { cwd, profile, labels, gate } = molesWith();
    await gate();
    const harder = readFileSync(labels, 'utf8').replace(/,mole,$/m, ',bomb,');
    writeFileSync(join(cwd, 'other.csv'), harder);
    expect([(await gate({ labels: join(cwd, 'other.csv') })).passed, await standing(profile)]).toEqual([false, null]);
    writeFileSync(labels, harder);
    expect((await gate()).passes[0].reason).toBe('it now fails on a recording that its pass rested on');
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
    expect(await standing(profile)).toBeNull();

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
      expect(await standing(profile)).toMatch(reason);
      writeFileSync(path, before);
    }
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
  const all = () => bot(['replay', '--all'], { cwd });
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
});
