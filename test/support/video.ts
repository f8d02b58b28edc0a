import { execFileSync } from 'node:child_process';
import { createRenderer } from '../../src/arena/headless.ts';
import { findFfmpeg } from '../../src/recording/ffmpeg.ts';
import { H264_FLAGS, VideoWriter } from '../../src/recording/video/writer.ts';

export const ffmpeg = (...args: string[]) => execFileSync(findFfmpeg(), ['-v', 'error', '-y', ...args]);

/** Films an arena game on a virtual clock, as a screen recorder would. `play` is called before each frame. */
export async function filmGame(
  path: string,
  game,
  { seconds, fps, scale = 1, play = (_: number) => {}, flags = ['-crf', '12'] },
) {
  const renderer = await createRenderer(game, { scale });
  let writer: VideoWriter | undefined;
  for (let frame = 0; frame < seconds * fps; frame++) {
    const ms = Math.round((frame * 1000) / fps);
    play(ms);
    const image = renderer.frame(ms);
    writer ??= new VideoWriter(path, [...H264_FLAGS, ...flags], image, fps);
    await writer.add(image);
  }
  await writer?.close();
  return path;
}
