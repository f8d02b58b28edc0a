import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { createRenderer } from '../../src/arena/index.ts';
import { MolesGame } from '../../src/arena/moles/game.ts';
import { stillFrom } from '../../src/authoring/pictures/file-still.ts';
import { TemplateStore } from '../../src/authoring/pictures/template-store.ts';
import { splitFootage } from '../../src/authoring/tune/trials.ts';
import { runGate } from '../../src/gate/gate.ts';
import { editProfile } from '../../src/profile/edit.ts';
import { rememberFootage, wasTaughtFrom } from '../../src/profile/taught-footage.ts';
import { findFfmpeg } from '../../src/recording/ffmpeg.ts';
import { importFootage } from '../../src/recording/import.ts';
import { openRecording, reopenRecording } from '../../src/recording/recording.ts';
import { exportRecording } from '../../src/tools/export.ts';
import { scratch } from '../support/cli.ts';
import { FROZEN, FROZEN_V2 } from '../support/frozen.ts';
import { until } from '../support/live.ts';
import { molesWith } from '../support/moles.ts';

const ffmpeg = (cwd: string, line: string, input?: Buffer) =>
  execFileSync(findFfmpeg(), ['-loglevel', 'error', ...line.split(' ')], { cwd, input });

describe('a video that taught a profile', () => {
  let [cwd, count] = ['', 0];
  const imported = async (video: string, options = {}) => {
    const out = join(cwd, `rec-${count++}`);
    await importFootage(join(cwd, video), { out, ...options });
    return openRecording(out);
  };
  const taughtBy = async (recording) => {
    const profile = scratch();
    await rememberFootage(profile, [recording]);
    return (other) => wasTaughtFrom(profile, [recording.manifest.id], other);
  };

  beforeAll(async () => {
    cwd = scratch();
    for (const seed of [3, 4]) {
      const renderer = await createRenderer(new MolesGame({ seed }), { scale: 0.5 });
      const frames = Array.from({ length: 150 }, (_, at) => Buffer.from(renderer.frame(at * 100).data));
      // With no loss, the two sessions share every picture of the empty lawn.
      ffmpeg(cwd, `-f rawvideo -pix_fmt rgba -s 320x200 -r 10 -i - -c:v png ${seed}.mkv`, Buffer.concat(frames));
    }
    ffmpeg(cwd, '-i 3.mkv -c copy remuxed.mov');
    ffmpeg(cwd, '-ss 4 -i 3.mkv -t 7 -c copy trimmed.mkv');
    ffmpeg(cwd, '-i 3.mkv -pix_fmt yuv420p -preset veryfast -crf 30 encoded.mp4');
    ffmpeg(cwd, '-ss 3.3 -i encoded.mp4 -t 8 -s 240x150 -r 24 -colorspace bt709 -preset veryfast changed.mp4');
  });

  it('is known after a remux, a trim, another rate or another encoding, and another session is not', async () => {
    const isKnown = await taughtBy(await imported('3.mkv'));
    const copies = [['remuxed.mov'], ['trimmed.mkv'], ['remuxed.mov', { fps: 5 }], ['encoded.mp4'], ['changed.mp4']];
    for (const copy of copies) expect(await isKnown(await imported(...copy)), String(copy)).toBe(true);
    for (const options of [{}, { compact: true }, { fps: 4 }])
      expect(await isKnown(await imported('4.mkv', options))).toBe(false);
  });

  it.each([true, false])('is known trimmed and imported the other way (compact: %s)', async (compact) => {
    const isKnown = await taughtBy(await imported('3.mkv', { compact }));
    expect(await isKnown(await imported('trimmed.mkv', { compact: !compact }))).toBe(true);
  });

  it('is known within the longer video that it was trimmed from', async () => {
    expect(await (await taughtBy(await imported('changed.mp4')))(await imported('3.mkv'))).toBe(true);
  });

  it('is not held out from tuning on its own copy', async () => {
    const recordings = [await imported('3.mkv'), await imported('4.mkv'), await imported('encoded.mp4')];
    const labels = [{ field: 'hole', fromMs: 0, toMs: 1, value: 'up' }];
    const splits = await splitFootage(
      recordings.map((recording) => ({ recording, labels })),
      () => false,
    );
    expect(splits.map(({ heldOut }) => heldOut.length)).toEqual([0, 1, 0]);
  });

  it('is looked for once, and then answered from the cache', async () => {
    const isKnown = await taughtBy(await imported('3.mkv'));
    const { dir } = await imported('encoded.mp4');
    const before = process.cwd();
    process.chdir(cwd);
    onTestFinished(() => process.chdir(before));
    await until('the files to settle', () => openRecording(dir).stamp !== null);
    expect(await isKnown(reopenRecording(dir))).toBe(true);
    const again = reopenRecording(dir);
    const entries = vi.spyOn(again, 'entries');
    expect([await isKnown(again), entries.mock.calls.length]).toEqual([true, 0]);
  });

  it('is known from a record in format version 2', async () => {
    expect(await wasTaughtFrom(FROZEN_V2, ['video'], await imported('encoded.mp4'))).toBe(true);
    expect(await wasTaughtFrom(FROZEN_V2, ['video'], await imported('4.mkv'))).toBe(false);
  });

  it('gives an error that names a damaged record', async () => {
    const profile = scratch();
    const path = join(profile, 'taught-footage.json');
    writeFileSync(path, readFileSync(join(FROZEN_V2, 'taught-footage.json'), 'utf8').replace('"times": "', '$&1 '));
    await expect(wasTaughtFrom(profile, ['video'], await imported('4.mkv'))).rejects.toThrow(`${path}: a sketch`);
  });
});

it('a record of teaching footage in format version 1 still knows a copy', async () => {
  const marks = [0, 1, 2, 3].map((at) => [5000 + at * 100, 1000 + at]);
  expect(await wasTaughtFrom(FROZEN, ['video'], { manifest: { id: 'copy' }, marks: () => marks })).toBe(true);
});

it('a recording that was exported and imported again earns no pass, nor the other way round', async () => {
  const { cwd, profile, recording, labels } = molesWith();
  const [video, copy, other] = ['moles.mp4', 'copy', 'other'].map((name) => join(cwd, name));
  await exportRecording(recording, { out: video });
  await importFootage(video, { out: copy, labels, compact: true });
  cpSync(profile, other, { recursive: true });
  for (const [dir, taught, gated] of [
    [profile, recording, copy],
    [other, copy, recording],
  ]) {
    await (await TemplateStore.open(dir)).capture('hole', await stillFrom(taught, 0), {});
    expect(await runGate([gated], { profile: dir, assertAccuracy: 0.99 })).toMatchObject({
      recordings: [{ taughtFrom: true }],
      passes: [{ mayAct: false }],
    });
  }
});

it('a second capture is never taken for a copy, even if every pixel is the same', async () => {
  const { cwd, profile, recording } = molesWith();
  const second = join(cwd, 'second');
  cpSync(recording, second, { recursive: true });
  editProfile(join(second, 'manifest.json'), [{ keys: ['id'], value: 'second play' }]);
  const first = openRecording(recording);
  await rememberFootage(profile, [first]);
  expect(await wasTaughtFrom(profile, [first.manifest.id], openRecording(second))).toBe(false);
});
