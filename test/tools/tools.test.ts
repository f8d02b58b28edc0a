import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { samePixels } from '../../src/core/image.ts';
import { median } from '../../src/core/statistics.ts';
import { findFfmpeg } from '../../src/recording/ffmpeg.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { readImage } from '../../src/vision/image-file.ts';
import { bot } from '../support/cli.ts';
import { MOLES, molesVariant, molesWorkspace } from '../support/moles.ts';

const json = async (cwd: string, ...args: string[]) => JSON.parse((await bot([...args, '--json'], { cwd })).stdout);

describe('bot diff', () => {
  it('pins a moved region, and the first action that it changes', async () => {
    const cwd = molesWorkspace();
    molesVariant(cwd, 'moved', ({ holes }) => ({ holes: holes.with(3, { ...holes[3], x: holes[3].x + 70 }) }));
    const { settings, recordings } = await json(cwd, 'diff', MOLES.profile, 'moved');
    expect(settings).toEqual([{ path: 'holes[3].x', before: 106, after: 176 }]);
    const [{ broke, fixed, readingsDiffer, firstDifferentAction }] = recordings;
    expect(broke).toMatchObject([
      { field: 'hole4', moved: { before: { x: 106 }, after: { x: 176 } } },
      { field: 'mole' },
      { field: 'action.click' },
    ]);
    expect([fixed, Object.keys(readingsDiffer)]).toEqual([[], ['hole4']]);
    expect(firstDifferentAction).toMatchObject({ before: { label: 'hole4' }, after: null });

    const [forward, back] = await Promise.all([
      bot(['diff', MOLES.profile, 'moved'], { cwd }),
      bot(['diff', 'moved', MOLES.profile], { cwd }),
    ]);
    expect(forward).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/Broke\n +hole4, \d+ times; its region went from/),
    });
    expect(back).toMatchObject({ code: 0, stdout: expect.stringMatching(/Fixed\n +hole4/) });
  });
});

describe('bot tune', () => {
  it('repairs a bad threshold, and writes only when asked', async () => {
    const cwd = molesWorkspace();
    molesVariant(cwd, 'bad', () => ({ leastShare: 0.95 }));
    const before = readFileSync(join(cwd, 'bad/profile.json'), 'utf8');
    const { heldOut, proposals, written } = await json(cwd, 'tune', '--profile', 'bad');
    expect([heldOut, written]).toEqual([{ before: 0, after: 1 }, false]);
    const [{ proposed, margin }] = proposals;
    expect([margin.from < proposed, proposed < margin.to]).toEqual([true, true]);
    expect(readFileSync(join(cwd, 'bad/profile.json'), 'utf8')).toBe(before);

    await bot(['tune', '--profile', 'bad', '--write'], { cwd });
    expect(readFileSync(join(cwd, 'bad/profile.json'), 'utf8')).toMatch(
      new RegExp(`^// bad\n.*"leastShare": ${proposed}`, 's'),
    );
    expect(await json(cwd, 'replay', '--profile', 'bad', '--assert-accuracy', '0.99')).toMatchObject({
      passed: true,
      passes: [{ mayAct: false }],
    });
  });

  it('leaves a sound profile as it is', async () => {
    expect((await bot(['tune', '--write'], { cwd: molesWorkspace() })).stdout).toContain('No change would help');
  });
});

describe('bot stress', () => {
  it('ranks a fragile profile below a sound one, the same each time', async () => {
    const cwd = molesWorkspace();
    molesVariant(cwd, 'fragile', () => ({ leastShare: 0.71 }));
    await bot(['clip', MOLES.recording, '--from', '0', '--to', '9000', '--out', 'short'], { cwd });
    const rank = () => json(cwd, 'stress', 'short', '--profile', 'fragile', '--profile', MOLES.profile);
    const [{ profiles }, again] = await Promise.all([rank(), rank()]);
    expect(profiles.map(({ profile, clean }) => [profile, clean.accuracy])).toEqual([
      [MOLES.profile, 1],
      ['fragile', 1],
    ]);
    expect(profiles[0].robustness).toBeGreaterThan(profiles[1].robustness);
    expect(profiles[0].distortions.map(({ distortion }) => distortion)).toEqual([
      'blur',
      'jpeg',
      'darker',
      'brighter',
      'scale',
      'shift',
      'drop',
    ]);
    expect(profiles[0].distortions[2]).toMatchObject({ survives: 10, fails: { level: 20 } });
    expect(again.profiles).toEqual(profiles);
  });
});

describe('bot export', () => {
  const span = ['--from', '3000', '--to', '5000'];

  it.each(['mp4', 'gif'])('writes %s that lasts as long as the span', async (kind) => {
    const cwd = molesWorkspace();
    const flags = [MOLES.recording, '--out', `-a b.${kind}`, '--fps', '5', ...span];
    expect((await bot(['export', ...flags], { cwd })).code).toBe(0);
    await bot(['import', '--out', 'back', '--', `-a b.${kind}`], { cwd });
    expect(openRecording(join(cwd, 'back'))).toMatchObject({ frameCount: 10, durationMs: 1800 });
    expect((await bot(['export', ...flags], { cwd })).code).toBe(2);
  });

  it('says which colour matrix an MP4 uses, and keeps its colours', async () => {
    const cwd = molesWorkspace();
    await bot(['export', MOLES.recording, '--out', 'out.mp4', '--to', '500'], { cwd });
    expect(spawnSync(findFfmpeg(), ['-i', join(cwd, 'out.mp4')], { encoding: 'utf8' }).stderr).toContain('(tv, bt709');
    await bot(['import', 'out.mp4', '--out', 'back'], { cwd });
    const [before, after] = await Promise.all(
      [MOLES.recording, 'back'].map((dir) => openRecording(join(cwd, dir)).frameAt(0).stored.picture()),
    );
    expect(
      median(Array.from(before.data, (value, at) => Math.abs(value - after.data[at])).filter((_, at) => at % 4 === 1)),
    ).toBeLessThan(4);
  });

  it('writes the exact frames as PNGs, and draws on them only when asked', async () => {
    const cwd = molesWorkspace();
    await Promise.all(
      [['plain'], ['drawn', '--overlays']].map(([out, ...more]) =>
        bot(['export', MOLES.recording, '--out', out, ...span, ...more], { cwd }),
      ),
    );
    const [name] = readdirSync(join(cwd, 'plain'));
    const stored = await openRecording(join(cwd, MOLES.recording))
      .frameAt(Number(/-(\d+)ms/.exec(name)?.[1]))
      .stored.picture();
    const same = await Promise.all(
      ['plain', 'drawn'].map(async (out) => samePixels(await readImage(join(cwd, out, name)), stored)),
    );
    expect(same).toEqual([true, false]);
  });
});
