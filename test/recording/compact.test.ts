import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { describe, expect, it, vi } from 'vitest';
import { cropImage } from '../../src/core/image.ts';
import { findFfmpeg } from '../../src/recording/ffmpeg.ts';
import { importFootage } from '../../src/recording/import.ts';
import { checkRoom } from '../../src/recording/import-size.ts';
import { recordingBytes } from '../../src/recording/manifest.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { probeVideo } from '../../src/recording/video/probe.ts';
import { cutClip } from '../../src/tools/clip/clip.ts';
import { exportRecording } from '../../src/tools/export.ts';
import { bot, ROOT, scratch } from '../support/cli.ts';
import { MOLES, molesWorkspace } from '../support/moles.ts';
import { ffmpeg } from '../support/video.ts';

const MOVING = ['-f', 'lavfi', '-i', 'testsrc2=size=160x90:rate=30000/1001:duration=9'];
const H264 = ['-c:v', 'libx264', '-g', '40', '-bf', '3', '-pix_fmt', 'yuv420p'];

async function imported(name: string, flags: string[], options = {}) {
  const dir = scratch();
  const [source, out] = [join(dir, name), join(dir, 'rec')];
  ffmpeg(...flags, source);
  await importFootage(source, { out, compact: true, ...options });
  return { dir, source, out };
}

async function picturesOf(dir: string) {
  const pictures = [];
  for (const { ms, stored } of openRecording(dir).storedFrames()) pictures.push({ ms, image: await stored.picture() });
  return pictures;
}

const sumOf = ({ image }) => crc32(image.data);
const meanApart = (a, b) => a.data.reduce((sum, level, at) => sum + Math.abs(level - b.data[at]), 0) / a.data.length;

describe('a compact import', () => {
  it.each([
    ['clip.mp4', H264, undefined],
    ['clip.mp4', H264, 7],
    ['open-gop.mkv', [...H264, '-x264-params', 'open-gop=1'], undefined],
    ['late.ts', [...H264, '-output_ts_offset', '100'], 10],
    ['clip.flv', H264, undefined],
    ['odd.webm', ['-vf', 'scale=161:91', '-deadline', 'realtime', '-g', '40'], undefined],
    ['ten-bit.mkv', [...H264, '-pix_fmt', 'yuv444p10le'], 10],
  ])(
    'of %s has the frames of an ordinary one, and the same pixels by seeking and in a clip',
    async (name, flags, fps) => {
      const { dir, source, out } = await imported(name, [...MOVING, ...flags], { fps });
      await importFootage(source, { out: join(dir, 'whole'), fps });
      const [compact, whole] = [await picturesOf(out), await picturesOf(join(dir, 'whole'))];
      expect(compact.map(({ ms }) => ms)).toEqual(whole.map(({ ms }) => ms));
      expect(meanApart(compact[20].image, whole[20].image)).toBeLessThan(4);
      const recording = openRecording(out);
      for (const { ms, image } of [compact.at(-1), compact[39], compact[3], compact[40]])
        expect(crc32((await recording.frameAt(ms).stored.picture()).data)).toBe(sumOf({ image }));

      await cutClip(out, { from: 3900, to: 6000, out: join(dir, 'clip') });
      await cutClip(join(dir, 'clip'), { from: 0, to: 1000, out: join(dir, 'clip of it') });
      const wanted = compact.filter(({ ms }) => ms >= 3900 && ms < 6000);
      expect((await picturesOf(join(dir, 'clip'))).map(sumOf)).toEqual(wanted.map(sumOf));
      expect(sumOf((await picturesOf(join(dir, 'clip of it')))[2])).toBe(sumOf(wanted[2]));
      expect(recordingBytes(join(dir, 'clip'))).toBeLessThan(recordingBytes(out));
    },
  );

  it('gives a region the pixels that the whole frame has there, upright', async () => {
    const dir = scratch();
    ffmpeg(...MOVING, '-t', '1', ...H264, join(dir, 'flat.mp4'));
    const { out } = await imported('turned.mp4', [
      '-i',
      join(dir, 'flat.mp4'),
      '-c',
      'copy',
      '-metadata:s:v',
      'rotate=90',
    ]);
    const { stored } = openRecording(out).frameAt(500);
    const region = { x: 13, y: 7, width: 31, height: 20 };
    const crop = (await stored.load()).crop(region);
    expect(crop).toEqual(cropImage(await stored.picture(), region));
    expect(stored.size).toEqual((await probeVideo(join(out, 'video.mp4'))).size);
  });

  it('passes the gate, and fails it plainly with a damaged video or a decoder that gives other pixels', async () => {
    const cwd = molesWorkspace();
    await exportRecording(join(cwd, MOLES.recording), { out: join(cwd, 'moles.mp4') });
    writeFileSync(
      join(cwd, 'truth.csv'),
      'field,from_ms,to_ms,value\nhole1,0,40000,ignore\nmole,0,40000,ignore\nhole2,0,100,none\n',
    );
    const flags = ['--profile', MOLES.profile, '--labels', 'truth.csv'];
    expect((await bot(['import', 'moles.mp4', '--compact', '--out', 'rec', ...flags], { cwd })).code).toBe(0);
    const gate = (env = {}) => bot(['replay', 'rec', '--assert-accuracy', '0.99', '--no-cache'], { cwd, env });
    expect((await gate()).code).toBe(0);

    const other = join(cwd, 'other-ffmpeg');
    writeFileSync(other, `#!/bin/sh\nexec "${findFfmpeg()}" -skip_loop_filter all "$@"\n`, { mode: 0o755 });
    expect(await gate({ FFMPEG_PATH: other })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('gives other pixels'),
    });

    const video = readFileSync(join(cwd, 'rec/video.mp4'));
    video[video.length - 500] ^= 1;
    writeFileSync(join(cwd, 'rec/video.mp4'), video);
    expect(await gate()).toMatchObject({ code: 2, stderr: expect.stringMatching(/video.mp4: its hash should be/) });
  });

  it('refuses what it cannot index, and a playlist in place of its video', async () => {
    await expect(imported('clip.gif', [...MOVING, '-t', '1'])).rejects.toThrow(/only MP4, .* and this is gif/);
    const { out } = await imported('clip.mp4', [...MOVING, '-t', '1', ...H264]);
    renameSync(join(out, 'video.mp4'), join(out, 'real.mp4'));
    writeFileSync(join(out, 'video.mp4'), 'ffconcat version 1.0\nfile real.mp4\n');
    await expect(openRecording(out).frameAt(0).stored.picture()).rejects.toThrow(/gives no frame/);
  });

  const PQ = [
    '-pix_fmt',
    'yuv420p10le',
    '-colorspace',
    'bt2020nc',
    '-color_primaries',
    'bt2020',
    '-color_trc',
    'smpte2084',
  ];

  /** The checksums of a recording's frames, as another ffmpeg gives them. */
  async function sumsElsewhere(dir: string, script: string) {
    const other = join(scratch(), 'other-ffmpeg');
    writeFileSync(other, `#!/bin/sh\n${script.replace('FFMPEG', `"${findFfmpeg()}"`)}\n`, { mode: 0o755 });
    vi.stubEnv('FFMPEG_PATH', other);
    return picturesOf(dir)
      .then((pictures) => pictures.map(sumOf))
      .finally(() => vi.unstubAllEnvs());
  }

  it('of HDR gives the same pixels where ffmpeg has no zscale filter', async () => {
    const { out } = await imported('hdr.mkv', [...MOVING, '-t', '0.5', ...H264, ...PQ]);
    const lacking = 'case "$*" in *-filters*) exit 0;; *zscale*) exit 1;; esac; exec FFMPEG "$@"';
    expect(await sumsElsewhere(out, lacking)).toEqual((await picturesOf(out)).map(sumOf));
  });

  it.each(['yuv420p', 'yuv444p'])(
    'of %s that changes size gives the same pixels on another processor',
    async (format) => {
      const dir = scratch();
      const parts = ['160x90', '214x120'].map((size, at) => {
        const path = join(dir, `${at}.ts`);
        ffmpeg(...MOVING, '-t', '0.5', '-s', size, ...H264, '-pix_fmt', format, '-output_ts_offset', `${1 + at}`, path);
        return readFileSync(path);
      });
      writeFileSync(join(dir, 'both.ts'), Buffer.concat(parts));
      const out = join(dir, 'rec');
      await importFootage(join(dir, 'both.ts'), { out, compact: true });
      const here = (await picturesOf(out)).map(sumOf);
      expect([here.length, await sumsElsewhere(out, 'exec FFMPEG -cpuflags 0 "$@"')]).toEqual([30, here]);
    },
  );

  it('of version 4 still gives its pixels', async () => {
    const pictures = await picturesOf(join(ROOT, 'test/fixtures/v4/compact-hdr'));
    expect([pictures.length, sumOf(pictures[9])]).toEqual([10, 312287986]);
  });

  it('of version 3 still gives its pixels', async () => {
    const pictures = await picturesOf(join(ROOT, 'test/fixtures/v3/recording'));
    expect([pictures.length, sumOf(pictures[9])]).toEqual([10, 1516115473]);
  });
});

describe('colours', () => {
  async function colourOf(size: string, colour: string, flags: string[], compact: boolean) {
    const warnings: string[] = [];
    const source = ['-f', 'lavfi', '-i', `color=${colour}:size=${size}:duration=0.1,format=rgb24`];
    const { out } = await imported('clip.mkv', [...source, ...flags], {
      compact,
      onWarning: (text) => warnings.push(text),
    });
    return { rgb: [...(await openRecording(out).frameAt(0).stored.picture()).data.subarray(0, 3)], warnings };
  }
  const near = (...levels: number[]) => levels.map((level) => expect.closeTo(level, -0.8));
  const by = (matrix: string) => ['-vf', `scale=out_color_matrix=${matrix},setparams=colorspace=unknown`, ...H264];

  describe.each([false, true])('with compact %s', (compact) => {
    it.each([
      ['untagged HD', '1280x720', by('bt709')],
      ['untagged SD', '640x480', by('bt601')],
      ['HD that is tagged BT.601', '1280x720', [...by('bt601'), '-colorspace', 'smpte170m']],
      ['full range', '640x480', ['-c:v', 'libx264', '-pix_fmt', 'yuvj420p']],
    ])('are right for %s', async (_, size, flags) => {
      expect(await colourOf(size, '0x00c800', flags, compact)).toEqual({ rgb: near(0, 200, 0), warnings: [] });
    });

    it.each(['smpte2084', 'arib-std-b67'])('are those of the game for HDR as %s', async (curve) => {
      const from = 'format=gbrp,setparams=color_primaries=bt709:color_trc=iec61966-2-1:colorspace=gbr:range=pc';
      const to = `zscale=npl=203:agamma=0:p=bt2020:t=${curve}:m=bt2020nc:r=tv`;
      const tags = ['-colorspace', 'bt2020nc', '-color_primaries', 'bt2020', '-color_trc', curve];
      const flags = ['-vf', `${from},${to}`, ...H264, '-pix_fmt', 'yuv420p10le', ...tags];
      expect((await colourOf('64x64', '0xc8783c', flags, compact)).rgb).toEqual(near(200, 120, 60));
    });

    it('have a white white for HDR, and a warning', async () => {
      const tags = [
        '-colorspace',
        'bt2020nc',
        '-color_primaries',
        'bt2020',
        '-color_trc',
        'smpte2084',
        '-color_range',
        'tv',
      ];
      const found = await colourOf('64x64', '0x949494', [...H264, '-pix_fmt', 'yuv420p10le', ...tags], compact);
      expect(found).toEqual({ rgb: near(255, 255, 255), warnings: [expect.stringContaining('is HDR')] });
    });
  });
});

it('a GIF is never given a rate that viewers would slow down', async () => {
  const { dir, out } = await imported('clip.mp4', [...MOVING, '-t', '1', ...H264]);
  const exported = await bot(['export', out, '--out', join(dir, 'a.gif'), '--fps', '90']);
  expect(exported.stderr).toContain('cannot play faster than 50');
  expect(new Set((await sharp(join(dir, 'a.gif'), { animated: true }).metadata()).delay)).toEqual(new Set([20]));
});

it('an import that the disk cannot hold is refused first, and a large one is announced', () => {
  const [told, dir] = [[], scratch()];
  expect(() => checkRoom(1e17, dir, { out: 'rec', onEstimate: (bytes) => told.push(bytes) })).toThrow(
    /rec: it would take about .* free/,
  );
  checkRoom(1e6, dir, { out: 'rec', onEstimate: (bytes) => told.push(bytes) });
  expect(told).toEqual([1e17]);
});
