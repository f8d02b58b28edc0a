import { readFileSync, statSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { FrameInput } from '../../src/core/bot.ts';
import { InputError } from '../../src/core/errors.ts';
import { PatchFrame, patchOf } from '../../src/core/frame.ts';
import { wholeOf } from '../../src/core/geometry.ts';
import { copyPixels, cropImage, samePixels } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { BudgetedStorage, ExactStorage, type FrameStorage } from '../../src/recording/frame-storage.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { RecordingFiles } from '../../src/recording/recording-files.ts';
import { scratch } from '../support/cli.ts';
import { grey, lampInputs, noise, recordLamp } from '../support/footage.ts';

const MANIFEST = { id: 'test', source: 'record' } as const;

async function store(frames: PatchFrame[], intervalMs = 100, storage: FrameStorage = new ExactStorage()) {
  const dir = join(scratch(), 'rec');
  const files = new RecordingFiles(dir, MANIFEST);
  const recorder = new Recorder(storage, [files]);
  for (const [at, frame] of frames.entries())
    await recorder.onInput({ kind: 'frame', ms: at * intervalMs, ageMs: 0, frame });
  files.close();
  return dir;
}

async function levelsIn(dir: string) {
  const levels: number[] = [];
  for await (const { frame } of openRecording(dir).frames()) levels.push(frame.patches[0].pixels().data[0]);
  return levels;
}

describe('frames', () => {
  it('come back exactly, as regions come and go and the canvas changes size', async () => {
    const random = new Random(4);
    let canvas = noise({ width: 200, height: 150 }, 0);
    const frames = Array.from({ length: 60 }, (_, at) => {
      canvas = at === 30 ? noise({ width: 170, height: 131 }, 1) : { ...canvas, data: canvas.data.slice() };
      const spot = noise({ width: 9, height: 9 }, at);
      if (random.chance(0.7))
        copyPixels(spot, wholeOf(spot), canvas, { x: random.integer(0, 160), y: random.integer(0, 120) });
      const choices = [
        wholeOf(canvas),
        { x: 3, y: 5, width: 40, height: 30 },
        { x: 20, y: 1, width: 150, height: 130 },
      ];
      const regions = choices.filter(() => random.chance(0.7));
      return new PatchFrame(
        { width: canvas.width, height: canvas.height },
        regions.map((rect) => patchOf(rect, cropImage(canvas, rect))),
      );
    });
    let count = 0;
    for await (const { frame } of openRecording(await store(frames, 1000)).frames()) {
      const given = frames[count++];
      expect(frame.size).toEqual(given.size);
      for (const patch of given.patches) expect(samePixels(frame.crop(patch.rect), patch.pixels())).toBe(true);
    }
    expect(count).toBe(60);
  });

  it('cost a few bytes when nothing changed', async () => {
    const frames = Array.from({ length: 100 }, () => PatchFrame.of(noise({ width: 200, height: 100 }, 1)));
    const bytesOf = async (count: number) => statSync(join(await store(frames.slice(0, count)), 'frames.bin')).size;
    expect((await bytesOf(100)) - (await bytesOf(1))).toBe(99 * 16);
  });

  it.each([
    [30, 20, true],
    [500, 400, true],
    [640, 480, false],
  ])(
    'that are video-like keep a watched region of %ix%i exact, and the rest as JPEG',
    async (width, height, hasRest) => {
      const watched = { x: 640 - width, y: 0, width, height };
      const images = [0, 1].map((seed) => noise({ width: 640, height: 480 }, seed));
      const storage = new BudgetedStorage(() => [watched]);
      const dir = await store(
        Array.from({ length: 30 }, (_, at) => PatchFrame.of(images[at % 2])),
        50,
        storage,
      );
      expect(storage.lossyFrames > 5).toBe(hasRest);
      const last = await openRecording(dir).frameAt(1450).stored.load();
      expect(samePixels(last.crop(watched), cropImage(images[1], watched))).toBe(true);
      expect(last.crop(wholeOf(last.size))).toMatchObject({ width: 640, height: 480 });
    },
  );

  it('show a preview to people and never to a bot', async () => {
    const size = { width: 64, height: 64 };
    const { encodeJpeg } = await import('../../src/vision/image-file.ts');
    const storage = new ExactStorage();
    storage.setPreview(await encodeJpeg(grey({ width: 32, height: 32 }, 200), 90), size);
    const corner = { x: 0, y: 0, width: 8, height: 8 };
    const { stored } = openRecording(
      await store([new PatchFrame(size, [patchOf(corner, grey(corner, 10))])], 100, storage),
    ).frameAt(0);
    const { data } = await stored.picture();
    expect([data[0], data.at(-2)]).toEqual([10, 200]);
    expect((await stored.load()).crop(wholeOf(size))).toBeNull();
  });

  it('can be sought anywhere', async () => {
    const recording = openRecording(
      await recordLamp(
        lampInputs(
          Array.from({ length: 200 }, (_, at) => at + 1),
          500,
        ),
      ),
    );
    for (const ms of [-5, 0, 499, 14_499, 14_500, 14_999, 15_000, 15_001, 61_234, 1e9]) {
      const index = Math.min(199, Math.max(0, Math.floor(ms / 500)));
      const found = recording.frameAt(ms);
      expect([found.ms, (await found.stored.picture()).data[0]]).toEqual([index * 500, index + 1]);
    }
  });

  it('count their time from when the first was taken', async () => {
    const inputs = (lampInputs([1, 2]) as FrameInput[]).map((input) => ({ ...input, ms: input.ms + 700, ageMs: 30 }));
    expect(openRecording(await recordLamp(inputs))).toMatchObject({ originMs: 670, durationMs: 100 });
  });
});

describe('damage', () => {
  const LEVELS = [10, 200, 200, 30, 220];

  it.each(['journal.jsonl', 'frames.bin'])('a cut at any byte of %s keeps the whole frames before it', async (name) => {
    const dir = await recordLamp(lampInputs(LEVELS));
    const whole = readFileSync(join(dir, name));
    const kept = new Set<number>();
    for (let length = 0; length < whole.length; length++) {
      writeFileSync(join(dir, name), whole.subarray(0, length));
      const levels = await levelsIn(dir).catch((error) => {
        expect(error.message).toContain('no whole frame');
        return [];
      });
      expect(levels).toEqual(LEVELS.slice(0, levels.length));
      if (levels.length > 0) expect(openRecording(dir).loss).toContain(`whole up to frame ${levels.length}`);
      kept.add(levels.length);
    }
    expect([...kept].slice(0, 5)).toEqual([0, 1, 2, 3, 4]);
  });

  it.each([
    ['journal.jsonl', /journal\.jsonl:\d+: /],
    ['frames.bin', /frames\.bin, in the frame at byte \d+: its checksum/],
  ])('a flipped byte anywhere in %s is reported with its place', async (name, place) => {
    const dir = await recordLamp(lampInputs(LEVELS));
    const whole = readFileSync(join(dir, name));
    // The journal's last byte ends its last line, and without it the file reads as cut.
    for (let at = 0; at < whole.length - 1; at++) {
      writeFileSync(
        join(dir, name),
        whole.map((byte, index) => (index === at ? byte ^ 0x10 : byte)),
      );
      await expect(levelsIn(dir)).rejects.toThrow(place);
    }
  });

  it('a checkout with CRLF line ends does no harm', async () => {
    const dir = await recordLamp(lampInputs(LEVELS));
    for (const name of ['journal.jsonl', 'manifest.json'])
      writeFileSync(join(dir, name), readFileSync(join(dir, name), 'utf8').replaceAll('\n', '\r\n'));
    expect([await levelsIn(dir), openRecording(dir).loss]).toEqual([LEVELS, null]);
  });

  it('a newer format and a linked file are refused', async () => {
    const dir = await recordLamp(lampInputs(LEVELS));
    unlinkSync(join(dir, 'frames.bin'));
    symlinkSync(join(dir, 'manifest.json'), join(dir, 'frames.bin'));
    expect(() => openRecording(dir)).toThrow(/frames\.bin: this is not an ordinary file/);
    writeFileSync(join(dir, 'manifest.json'), '{"version":9}');
    expect(() => openRecording(dir)).toThrow(/recording format version 9/);
  });
});

describe('a destination', () => {
  it('has one writer, and is replaced only by force and only if it is a recording', () => {
    const parent = scratch();
    const dir = join(parent, 'rec');
    const first = new RecordingFiles(dir, MANIFEST);
    expect(() => new RecordingFiles(dir, MANIFEST, true)).toThrow(/is writing this recording/);
    first.close();
    expect(() => new RecordingFiles(dir, MANIFEST)).toThrow(/--force/);
    expect(() => new RecordingFiles(parent, MANIFEST, true)).toThrow(InputError);
    new RecordingFiles(dir, { ...MANIFEST, id: 'second' }, true).close();
    expect(readFileSync(join(dir, 'manifest.json'), 'utf8')).toContain('second');
  });
});
