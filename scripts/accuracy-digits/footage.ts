import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGame, createRenderer, exactLabels, formatLabels, profileFor } from '../../src/arena/index.ts';
import { PatchFrame, patchOf } from '../../src/core/frame.ts';
import type { Rect } from '../../src/core/geometry.ts';
import { cropImage, type Image } from '../../src/core/image.ts';
import { loadProfile } from '../../src/host/load-bot.ts';
import { regionsAt } from '../../src/host/profile.ts';
import { findFfmpeg } from '../../src/recording/ffmpeg.ts';
import { BudgetedStorage } from '../../src/recording/frame-storage.ts';
import { LABELS_FILE } from '../../src/recording/manifest.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { RecordingFiles } from '../../src/recording/recording-files.ts';
import { videoFrames } from '../../src/recording/video/frames.ts';
import { probeVideo } from '../../src/recording/video/probe.ts';

export const CODECS = ['lossless', 'h264'] as const;
const FRAME_MS = 200;

export interface Take {
  skin: string;
  seed: number;
  seconds: number;
}

export function writeProfile(dir: string, skin: string): void {
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, 'profile.json'), JSON.stringify(profileFor({ skin })));
}

/** Keeps only the regions that the bot watches, as a live run does. */
function startRecording(dir: string, id: string, regions: Rect[]) {
  const files = new RecordingFiles(dir, { id, source: 'import' });
  const recorder = new Recorder(new BudgetedStorage(() => regions), [files]);
  const add = (ms: number, image: Image): Promise<void> => {
    const patches = regions.map((region) => patchOf(region, cropImage(image, region)));
    const frame = new PatchFrame({ width: image.width, height: image.height }, patches);
    return recorder.onInput({ kind: 'frame', ms, ageMs: 0, frame });
  };
  return { add, close: () => files.close() };
}

async function encode(frames: AsyncIterable<Uint8Array>, size: string, path: string): Promise<void> {
  const input = ['-f', 'rawvideo', '-pix_fmt', 'rgba', '-s', size, '-r', String(1000 / FRAME_MS), '-i', '-'];
  const output = ['-c:v', 'libx264', '-crf', '23', '-pix_fmt', 'yuv420p', '-threads', '1', path];
  const ffmpeg = spawn(findFfmpeg(), ['-v', 'error', ...input, ...output], { stdio: ['pipe', 'inherit', 'inherit'] });
  const exited = new Promise((resolve) => ffmpeg.on('close', resolve));
  await pipeline(Readable.from(frames, { highWaterMark: 1 }), ffmpeg.stdin);
  if ((await exited) !== 0) throw new Error(`ffmpeg could not write ${path}.`);
}

/** Films the arena on a virtual clock. The folder returned holds a labelled recording for each codec, and is reused. */
export async function film({ skin, seed, seconds }: Take, folder: string): Promise<string> {
  const id = `${skin}-${seed}-${seconds}`;
  const [done, draft] = [join(folder, id), join(folder, `${id}.draft`)];
  if (existsSync(done)) return done;
  rmSync(draft, { recursive: true, force: true });
  writeProfile(draft, skin);
  const game = createGame({ skin, seed, wander: true, noticeRate: 0.4 });
  const renderer = await createRenderer(game);
  const regions = regionsAt(await loadProfile(draft), game.size);
  const [lossless, lossy] = CODECS.map((codec) => startRecording(join(draft, codec), id, regions));
  async function* frames(): AsyncGenerator<Uint8Array> {
    for (let ms = 0; ms < seconds * 1000; ms += FRAME_MS) {
      const image = renderer.frame(ms);
      await lossless.add(ms, image);
      yield image.data;
    }
  }
  const video = join(draft, 'video.mp4');
  await encode(frames(), `${game.size.width}x${game.size.height}`, video);
  const decoded = videoFrames(video, await probeVideo(video), { warn: console.error });
  for await (const { ms, image } of decoded) await lossy.add(ms, image);
  lossless.close();
  lossy.close();
  const labels = formatLabels(exactLabels(game, 0, seconds * 1000));
  for (const codec of CODECS) writeFileSync(join(draft, codec, LABELS_FILE), labels);
  renameSync(draft, done);
  return done;
}
