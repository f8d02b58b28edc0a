// Bringing in and recording footage in which everything moves.

import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { createGame } from '../src/arena/games.ts';
import { createRenderer } from '../src/arena/headless.ts';
import { PatchFrame } from '../src/core/frame.ts';
import { findFfmpeg } from '../src/recording/ffmpeg.ts';
import { BudgetedStorage } from '../src/recording/frame-storage.ts';
import { recordingBytes } from '../src/recording/manifest.ts';
import { Recorder } from '../src/recording/recorder.ts';
import { openRecording } from '../src/recording/recording.ts';
import { EncodingStorage } from '../src/recording/video/storage.ts';
import { scratch } from '../test/support/cli.ts';
import { sized } from '../test/support/size.ts';
import type { Finding } from './measure.ts';
import { compare, inTurn, summarise } from './measure.ts';
import { filmLap, repeatLap } from './support/obs-video.ts';
import { costOfBot, timeProgram } from './support/process.ts';

const SECONDS = sized({ compact: 1200, thinned: 60, recorded: 60 }, { compact: 0.8, thinned: 0.4, recorded: 0.5 });
const RECORDED_FPS = 10;

const timeOf = (name: string, times: number[]) =>
  summarise(
    name,
    's',
    times.map((ms) => ms / 1000),
  );

async function compactImport(lap: string): Promise<Finding[]> {
  const [video, out, copy] = [repeatLap(lap, SECONDS.compact), join(scratch(), 'rec'), join(scratch(), 'copy.mp4')];
  const times = await inTurn(
    3,
    () => costOfBot('import', video, '--compact', '--out', out, '--force').wallMs,
    () =>
      timeProgram(process.execPath, [
        '-e',
        'fs.writeFileSync(process.argv[2], fs.readFileSync(process.argv[1]), { flush: true })',
        video,
        copy,
      ]),
    () => timeProgram(findFfmpeg(), ['-v', 'error', '-y', '-i', video, '-c', 'copy', copy]),
  );
  assert.equal(openRecording(out).frameCount, 60 * SECONDS.compact);
  const [ours, plain, remux] = [
    `Import --compact, ${SECONDS.compact} s of 1080p60`,
    'A synced copy of the file',
    'ffmpeg -c copy',
  ].map((name, at) => timeOf(name, times[at]));
  return [
    ...[ours, plain, remux],
    compare(plain.name, ours.median / plain.median, 'its time'),
    compare(remux.name, ours.median / remux.median, 'its time'),
    compare('The source file', recordingBytes(out) / statSync(video).size, 'its size', { atMost: 1.2 }),
  ];
}

async function thinnedImport(lap: string): Promise<Finding[]> {
  const [video, out] = [repeatLap(lap, SECONDS.thinned), join(scratch(), 'rec')];
  const times = await inTurn(
    2,
    () => costOfBot('import', video, '--fps', '5', '--out', out, '--force').wallMs,
    () =>
      timeProgram(findFfmpeg(), [
        '-v',
        'error',
        '-i',
        video,
        '-an',
        '-vf',
        'fps=5',
        '-pix_fmt',
        'rgba',
        '-f',
        'null',
        '-',
      ]),
  );
  assert.equal(openRecording(out).frameCount, 5 * SECONDS.thinned);
  const [ours, theirs] = [
    timeOf(`Import --fps 5, ${SECONDS.thinned} s of 1080p60`, times[0]),
    timeOf('ffmpeg, the same frames to nowhere', times[1]),
  ];
  return [ours, theirs, compare(theirs.name, ours.median / theirs.median, 'its time', { atMost: 2 })];
}

async function recordedSize(): Promise<Finding[]> {
  const renderer = await createRenderer(createGame({ skin: 'glass', seed: 2 }));
  const [encoding, usual] = [new EncodingStorage(scratch(), RECORDED_FPS), new BudgetedStorage(() => [])];
  const bytes = [0, 0];
  const recorders = [encoding, usual].map(
    (storage, at) =>
      new Recorder(storage, [{ append: (line, record) => (bytes[at] += line.length + (record?.length ?? 0)) }]),
  );
  for (let ms = 0; ms < SECONDS.recorded * 1000; ms += 1000 / RECORDED_FPS) {
    const frame = PatchFrame.of(renderer.frame(ms));
    for (const recorder of recorders) await recorder.onInput({ kind: 'frame', ms, ageMs: 0, frame });
  }
  await encoding.close();
  const [compact, whole] = [bytes[0] + encoding.bytes, bytes[1]].map((count) => count / 1e6);
  return [
    summarise('Record --compact, a minute of 720p video at 10 a second', 'MB', [compact]),
    summarise('Record, the same frames', 'MB', [whole]),
    compare('30 MB a minute', compact / 30, 'of it', { atMost: 1 }),
  ];
}

export async function run(): Promise<Finding[]> {
  const lap = await filmLap();
  return [...(await compactImport(lap)), ...(await thinnedImport(lap)), ...(await recordedSize())];
}
