import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { findFfmpeg, passthroughFlags } from '../../src/recording/ffmpeg.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { writePng } from '../../src/vision/image-file.ts';
import { bot, scratch } from '../support/cli.ts';
import { grey } from '../support/footage.ts';
import { ffmpeg } from '../support/video.ts';

const SOURCE = ['-f', 'lavfi', '-i', 'testsrc=size=65x49:rate=10:duration=1'];
const timesIn = (dir: string) => [...openRecording(dir).storedFrames()].map(({ ms }) => ms);

describe('bot import', () => {
  it('keeps the true times of a video whose rate varies', async () => {
    const cwd = scratch();
    const name = '-clip #1 游戏.mkv';
    ffmpeg(
      ...SOURCE,
      '-vf',
      "settb=1/1000,setpts='5000+N*N*20'",
      ...passthroughFlags(findFfmpeg()),
      '-enc_time_base',
      '1/1000',
      '-c:v',
      'ffv1',
      join(cwd, name),
    );
    expect((await bot(['import', '--out', 'rec', '--', name], { cwd })).code).toBe(0);
    expect(timesIn(join(cwd, 'rec'))).toEqual([0, 20, 80, 180, 320, 500, 720, 980, 1280, 1620]);
  });

  it.each(['webm', 'gif', 'mp4'])('reads %s of an odd size, and thins it with --fps', async (kind) => {
    const cwd = scratch();
    ffmpeg(...SOURCE, join(cwd, `clip.${kind}`));
    await bot(['import', `clip.${kind}`, '--out', 'rec', '--fps', '5'], { cwd });
    expect(timesIn(join(cwd, 'rec'))).toEqual([0, 200, 400, 600, 800]);
    expect(openRecording(join(cwd, 'rec')).frameAt(0).stored.size).toEqual({ width: 65, height: 49 });
  });

  it('takes images in the order that a person would, at the given rate, with their labels', async () => {
    const cwd = scratch();
    mkdirSync(join(cwd, 'shots'));
    for (const number of [10, 2, 1])
      await writePng(join(cwd, `shots/frame${number}.png`), grey({ width: 9, height: 9 }, number));
    writeFileSync(join(cwd, 'shots/notes.txt'), '');
    writeFileSync(join(cwd, 'truth.csv'), 'field,from_ms,to_ms,value\nlevel,0,250,1\n');
    await bot(['import', 'shots', '--out', 'rec', '--fps', '4', '--labels', 'truth.csv'], { cwd });
    const frames = [...openRecording(join(cwd, 'rec')).storedFrames()];
    const seen = await Promise.all(frames.map(async ({ ms, stored }) => [ms, (await stored.picture()).data[0]]));
    expect(seen).toEqual([
      [0, 1],
      [250, 2],
      [500, 10],
    ]);
    expect(readFileSync(join(cwd, 'rec/labels.csv'), 'utf8')).toContain('level,0,250,1');
  });

  it('gives two imports of one video the same id, so that one cannot vouch for the other', async () => {
    const cwd = scratch();
    ffmpeg(...SOURCE, join(cwd, 'clip.gif'));
    await Promise.all([
      bot(['import', 'clip.gif', '--out', 'a'], { cwd }),
      bot(['import', 'clip.gif', '--out', 'b', '--fps', '2'], { cwd }),
    ]);
    expect(openRecording(join(cwd, 'a')).manifest.id).toBe(openRecording(join(cwd, 'b')).manifest.id);
  });

  it('names a file that is no video, and loses nothing even with --force', async () => {
    const cwd = scratch();
    ffmpeg(...SOURCE, join(cwd, 'clip.gif'));
    await bot(['import', 'clip.gif', '--out', 'rec'], { cwd });
    writeFileSync(join(cwd, 'broken.mp4'), 'not a video');
    const { code, stderr } = await bot(['import', 'broken.mp4', '--out', 'rec', '--force'], { cwd });
    expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(/^broken\.mp4: ffmpeg cannot read it/) });
    expect(timesIn(join(cwd, 'rec'))).toHaveLength(10);
    expect(readdirSync(cwd).sort()).toEqual(['broken.mp4', 'clip.gif', 'rec']);
  });

  it('says how to get ffmpeg when there is none', async () => {
    const cwd = scratch();
    writeFileSync(join(cwd, 'clip.mp4'), '');
    const { code, stderr } = await bot(['import', 'clip.mp4', '--out', 'rec'], {
      cwd,
      env: { PATH: '', FFMPEG_PATH: '' },
    });
    expect([code, stderr.includes('install ffmpeg'), existsSync(join(cwd, 'rec'))]).toEqual([2, true, false]);
  });
});
