import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { createRenderer, SiegeGame } from '../../src/arena/index.ts';
import { stillFrom } from '../../src/authoring/pictures/file-still.ts';
import { TemplateStore } from '../../src/authoring/pictures/template-store.ts';
import { readJson } from '../../src/files/json.ts';
import { runGate } from '../../src/gate/gate.ts';
import { teachColours } from '../../src/kits/monitor/templates/colours.ts';
import { importRecording } from '../../src/tools/import.ts';
import { readImage, writePng } from '../../src/vision/image-file.ts';
import { bot, ROOT, scratch } from '../support/cli.ts';
import { timeOf } from '../support/siege.ts';

const stills = scratch();
const still = (name: string) => join(stills, `${name}.png`);
const CAPTION = { x: 245, y: 74, width: 150, height: 31 };

async function cut(profile: string, name: string, from = name, options = {}) {
  return (await TemplateStore.open(profile)).capture(name, await stillFrom(still(from)), {
    region: CAPTION,
    ...options,
  });
}

beforeAll(async () => {
  for (const [seed, scale, suffix] of [
    [1, 0.5, ''],
    [7, 0.75, '-other'],
  ] as const) {
    const game = new SiegeGame({ seed, endings: 'VD' });
    const renderer = await createRenderer(game, { scale });
    for (const screen of ['victory', 'defeat', 'main_menu'])
      await writePng(still(screen + suffix), renderer.frame(timeOf(game, screen)));
  }
}, 60_000);

describe('bot templates and bot inspect', { timeout: 90_000 }, () => {
  it("fill a bare profile of another size, keep the user's text, and name unseen pictures", async () => {
    const profile = scratch();
    const typed =
      '{\n\t// My game.\n\t"version": 1, "bot": "monitor",\n\t"size": { "width": 1920, "height": 1080 }, /* wide */\n\t"margin": 30\n}\n';
    writeFileSync(join(profile, 'profile.json'), typed);
    const flags = [
      '--profile',
      profile,
      '--from',
      still('victory'),
      '--region',
      '245,74,150,31',
      '--description',
      'A "win"',
    ];
    expect((await bot(['templates', 'capture', 'victory', ...flags])).code).toBe(0);
    await cut(profile, 'defeat');
    expect(readFileSync(join(profile, 'profile.json'), 'utf8')).toContain(typed.slice(0, -3));

    const listed = JSON.parse((await bot(['templates', 'list', '--profile', profile, '--json'])).stdout);
    expect(listed[1]).toMatchObject({
      region: CAPTION,
      sourceSize: { width: 640 },
      threshold: 0.75,
      description: 'A "win"',
    });
    const files = ['victory-other', 'defeat-other', 'main_menu'].map(still);
    const { code, stdout } = await bot([
      'inspect',
      ...files,
      '--profile',
      profile,
      '--json',
      '--annotate',
      join(profile, 'seen'),
    ]);
    expect([code, JSON.parse(stdout)]).toMatchObject([
      0,
      ['victory', 'defeat', null].map((screen, at) => ({ file: files[at], readings: { screen } })),
    ]);
    expect(await readImage(join(profile, 'seen/victory-other.annotated.png'))).toMatchObject({
      width: 960,
      height: 540,
    });
  });

  it('inspect gives the readings of another bot', async () => {
    const { stdout } = await bot([
      'inspect',
      still('main_menu'),
      '--profile',
      join(ROOT, 'templates/tables'),
      '--json',
    ]);
    expect(JSON.parse(stdout)[0].readings).toMatchObject({ 'table1.timer': null, scoreboard: null });
  });

  it('capture refuses bad input before it writes anything', async () => {
    const profile = join(scratch(), 'new');
    await expect(cut(profile, '../victory', 'victory')).rejects.toThrow('cannot be the name');
    await expect(cut(profile, 'victory', 'missing')).rejects.toThrow('no such file');
    await expect(cut(profile, 'victory', 'victory', { region: { ...CAPTION, x: 600 } })).rejects.toThrow('640x360');
    expect(existsSync(profile)).toBe(false);
    await expect(cut(join(ROOT, 'templates/tables'), 'victory')).rejects.toThrow('has no picture "victory"');
    await expect(
      teachColours('victory', [await stillFrom(still('victory'))], join(ROOT, 'templates/tables')),
    ).rejects.toThrow('"tables" bot');
  });

  it('capture makes a profile, and a second capture keeps what was set', async () => {
    const profile = join(scratch(), 'new');
    await cut(profile, 'victory', 'victory', { threshold: 0.9 });
    expect((await cut(profile, 'victory')).replaced).toBe(true);
    await teachColours('main_menu', [await stillFrom(still('main_menu'))], profile);
    expect(readJson(join(profile, 'profile.json'))).toMatchObject({
      size: { width: 640, height: 360 },
      templates: { victory: { threshold: 0.9 } },
      colours: { main_menu: { examples: [expect.any(String)] } },
    });
  });

  it('capture erases what differs in a second picture', async () => {
    const { path } = await cut(scratch(), 'victory', 'victory', { also: [await stillFrom(still('defeat'))] });
    const alphas = (await readImage(path)).data.filter((_, at) => at % 4 === 3);
    expect([alphas[0], alphas.includes(0)]).toEqual([255, true]);
  });

  it('verify warns of templates that match each other, and fails on a missing or broken file', async () => {
    const profile = scratch();
    await cut(profile, 'victory');
    expect((await cut(profile, 'defeat', 'victory')).warnings).toEqual([
      expect.stringContaining('"victory" also matches'),
    ]);
    expect(await (await TemplateStore.open(profile)).verify()).toMatchObject({
      passed: true,
      warnings: [expect.any(String), expect.any(String)],
    });
    await cut(profile, 'defeat');
    expect(await (await TemplateStore.open(profile)).verify()).toMatchObject({ passed: true, warnings: [] });
    rmSync(join(profile, 'templates/victory.png'));
    writeFileSync(join(profile, 'templates/defeat.png'), 'not a picture');
    const { code, stdout } = await bot(['templates', 'verify', '--profile', profile]);
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(/FAIL +defeat.*cannot be read.*\nFAIL +victory.*no such file/),
    ]);
  });

  it.each(['its frame', 'one of its images'])(
    'a recording earns no pass once a template is cut from %s',
    async (source) => {
      const folder = scratch();
      const [frames, out, profile, labels] = ['frames', 'rec', 'profile', 'labels.csv'].map((name) =>
        join(folder, name),
      );
      mkdirSync(frames);
      for (const frame of [1, 2, 3, 4, 5])
        writeFileSync(join(frames, `${frame}.png`), readFileSync(still(frame <= 3 ? 'victory' : 'defeat')));
      const rows = ['screen,0,250,victory', 'screen,290,500,defeat', 'outcome,0,300,victory'];
      writeFileSync(labels, ['field,from_ms,to_ms,value', ...rows].join('\n'));
      await cut(profile, 'defeat');
      await importRecording(frames, { out, labels });
      const taught = source === 'its frame' ? await stillFrom(out, 100) : await stillFrom(join(frames, '1.png'));
      await (await TemplateStore.open(profile)).capture('victory', taught, { region: CAPTION });
      const gate = () => runGate([out], { profile, assertAccuracy: 0.99 });
      expect(await gate()).toMatchObject({ accuracy: 1, passes: [{ mayAct: false }] });
      await cut(profile, 'victory');
      expect(await gate()).toMatchObject({ accuracy: 1, passes: [{ mayAct: true }] });
    },
  );
});
