import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp, { type Sharp } from 'sharp';
import { describe, expect, it } from 'vitest';
import type { Image } from '../../src/core/image.ts';
import { whyNotActing } from '../../src/gate/pass-rules.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { findFfmpeg } from '../../src/recording/ffmpeg.ts';
import { importFootage } from '../../src/recording/import.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { readImage, writePng } from '../../src/vision/image-file.ts';
import { bot, ROOT, scratch } from '../support/cli.ts';
import { grey, paint } from '../support/footage.ts';

const ffmpeg = (...args: string[]) => execFileSync(findFfmpeg(), ['-v', 'error', ...args]);
const SIZE = { width: 65, height: 49 };
const COLOURS = [
  [200, 30, 30],
  [30, 200, 30],
  [30, 30, 200],
  [120, 120, 120],
];
const GREYS = [20, 90, 160, 230].map((level) => [level, level, level]);

/** Each quarter has its own colour, so that a turn, a mirror or swapped channels would show. */
const quarters = (colours: number[][]) => paint(SIZE, (x, y) => colours[Number(x > 32) + 2 * Number(y > 24)]);
const sharpOf = ({ data, width, height }: Image) => sharp(data, { raw: { width, height, channels: 4 } });

function expectQuarters({ data, width, height }: Image, colours: number[][], slack: number) {
  expect({ width, height }).toEqual(SIZE);
  for (const [quarter, colour] of colours.entries()) {
    const at = ((quarter < 2 ? 8 : 40) * width + (quarter % 2 ? 56 : 8)) * 4;
    const errors = [...colour, 255].map((value, channel) => Math.abs(data[at + channel] - value));
    expect(Math.max(...errors), `quarter ${quarter}`).toBeLessThanOrEqual(slack);
  }
}

describe('an image', () => {
  it.each<[string, number[][], number, (image: Sharp) => Sharp]>([
    ['PNG with no alpha', COLOURS, 0, (image) => image.removeAlpha().png()],
    ['interlaced PNG', COLOURS, 0, (image) => image.png({ progressive: true })],
    ['palette PNG', COLOURS, 0, (image) => image.png({ palette: true, colours: 4, dither: 0 })],
    ['grey PNG with alpha', GREYS, 0, (image) => image.toColourspace('b-w').png()],
    ['16-bit PNG', COLOURS, 0, (image) => image.toColourspace('rgb16').png()],
    ['16-bit grey PNG', GREYS, 1, (image) => image.removeAlpha().toColourspace('grey16').png()],
    ['progressive JPEG', COLOURS, 4, (image) => image.jpeg({ progressive: true })],
    ['grey JPEG', GREYS, 2, (image) => image.toColourspace('b-w').jpeg()],
    ['JPEG stored on its side', COLOURS, 4, (image) => image.rotate(270).withMetadata({ orientation: 6 }).jpeg()],
    ['PNG with a wide colour profile', COLOURS, 3, (image) => image.withIccProfile('p3').png()],
    ['lossless WebP', COLOURS, 0, (image) => image.webp({ lossless: true })],
    ['lossy WebP', COLOURS, 6, (image) => image.webp()],
  ])('is read as %s', async (_, colours, slack, encode) => {
    const path = join(scratch(), '-shot #1 [游戏].png');
    writeFileSync(path, await encode(sharpOf(quarters(colours))).toBuffer());
    expectQuarters(await readImage(path), colours, slack);
  });

  it('is refused by name when it is cut short or too large', async () => {
    const path = join(scratch(), 'shot.png');
    await writePng(path, quarters(COLOURS));
    writeFileSync(path, readFileSync(path).subarray(0, -60));
    await expect(readImage(path)).rejects.toThrow(/shot\.png: it cannot be read as an image/);
    await writePng(path, grey({ width: 16_385, height: 1 }, 0));
    await expect(readImage(path)).rejects.toThrow(/shot\.png: it is 16385x1, and a picture may have at most 16384/);
  });

  it('of a kind that cannot be read is not passed over in a folder of frames', async () => {
    const dir = scratch();
    await writePng(join(dir, 'frame1.png'), grey(SIZE, 0));
    writeFileSync(join(dir, 'frame2.BMP'), 'BM');
    await expect(importFootage(dir, { out: join(scratch(), 'rec') })).rejects.toThrow(/frame2\.BMP: this kind/);
  });
});

describe('a video', () => {
  async function encoded(image: Image, name: string, ...flags: string[]) {
    const dir = scratch();
    await writePng(join(dir, 'still.png'), image);
    ffmpeg('-loop', '1', '-r', '10', '-i', join(dir, 'still.png'), '-frames:v', '3', ...flags, join(dir, name));
    return join(dir, name);
  }

  async function expectImported(video: string, slack: number) {
    const out = join(scratch(), 'rec');
    await importFootage(video, { out });
    const frames = [...openRecording(out).storedFrames()];
    expect(frames.map(({ ms }) => ms)).toEqual([0, 100, 200]);
    expectQuarters(await frames[2].stored.picture(), COLOURS, slack);
  }

  it.each([
    ['clip.mp4', 4, []],
    ['100% #1 游戏.webm', 4, ['-pix_fmt', 'yuv420p']],
    ['ten-bit.MKV', 4, ['-c:v', 'ffv1', '-pix_fmt', 'yuv420p10le']],
    ['bt709.mkv', 4, ['-vf', 'scale=out_color_matrix=bt709', '-colorspace', 'bt709', '-pix_fmt', 'yuv444p']],
    ['clip.gif', 0, ['-vf', 'split[a][b];[a]trim=end_frame=1,palettegen[p];[b][p]paletteuse']],
  ])('keeps its odd size, colours and times as %s', async (name, slack, flags) => {
    await expectImported(await encoded(quarters(COLOURS), name, ...flags), slack);
  });

  it('that is too large, or is only sound, is refused as that', async () => {
    const dir = scratch();
    const out = join(dir, 'rec');
    // A frame's header is enough to state a size.
    const jpeg = await sharpOf(grey(SIZE, 0)).jpeg().toBuffer();
    jpeg.writeUInt32BE(9000 * 0x10001, jpeg.indexOf(Buffer.of(0xff, 0xc0)) + 5);
    writeFileSync(join(dir, 'huge.mjpeg'), Buffer.concat([jpeg, Buffer.alloc(400_000), jpeg]));
    await expect(importFootage(join(dir, 'huge.mjpeg'), { out })).rejects.toThrow(/huge\.mjpeg: it is 9000x9000/);
    ffmpeg('-f', 'lavfi', '-i', 'sine=duration=0.1', join(dir, 'sound.mp4'));
    await expect(importFootage(join(dir, 'sound.mp4'), { out })).rejects.toThrow(/it has no picture track/);
  });

  it('that a phone stored on its side comes upright', async () => {
    const path = await encoded(quarters(COLOURS), 'phone.mp4', '-vf', 'transpose=cclock');
    // The track's matrix is set here, since ffmpeg's flags for it differ between its versions.
    const bytes = readFileSync(path);
    const matrixAt = bytes.indexOf('tkhd') + 44;
    for (const [at, value] of [0, 1, 0, -1, 0].entries()) bytes.writeInt32BE(value << 16, matrixAt + at * 4);
    writeFileSync(path, bytes);
    await expectImported(path, 4);
  });
});

describe('a project', () => {
  it('keeps its recordings and passes through a checkout that turns line ends to CRLF', async () => {
    const parent = scratch();
    const [made, cloned] = [join(parent, '-my bot #1 游戏'), join(parent, 'clone #2 游戏')];
    const git = (cwd: string, ...args: string[]) => execFileSync('git', args, { cwd, stdio: 'pipe' });
    expect((await bot(['init', '--', '-my bot #1 游戏'], { cwd: parent })).code).toBe(0);
    const gate = ['replay', '--assert-accuracy', '0.99'];
    expect(await bot(gate, { cwd: made })).toMatchObject({ code: 0 });
    // This profile brings a font, which a pass also vouches for.
    mkdirSync(join(made, 'more'));
    cpSync(join(ROOT, 'templates/tables'), join(made, 'more/tables'), { recursive: true });
    git(made, 'init');
    git(made, 'add', '.');
    git(made, '-c', 'user.name=A', '-c', 'user.email=a@example.com', '-c', 'commit.gpgsign=false', 'commit', '-m', 'A');
    git(parent, 'clone', '--config', 'core.autocrlf=true', made, cloned);
    for (const file of ['templates/moles/bot.ts', 'templates/moles/pass.json', 'more/tables/font/font.json'])
      expect(readFileSync(join(cloned, file), 'utf8')).toContain('\r\n');

    const fingerprintOf = async (...path: string[]) => (await loadBot(join(...path))).fingerprint.fingerprint;
    expect(await fingerprintOf(cloned, 'more/tables')).toBe(await fingerprintOf(made, 'more/tables'));
    const moles = join(cloned, 'templates/moles');
    expect(whyNotActing(await loadBot(moles))).toBeNull();
    expect(await bot(gate, { cwd: cloned })).toMatchObject({
      code: 0,
      stderr: expect.not.stringContaining('cut short'),
    });
    expect(String(git(cloned, 'status', '--porcelain'))).toBe('');
  });
});
