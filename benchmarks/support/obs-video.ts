// What a screen recorder makes of the six tables over video: 1080p60 H.264 at 6 Mbit/s, with sound.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createGame } from '../../src/arena/games.ts';
import { exactLabels, formatLabels } from '../../src/arena/labels.ts';
import { profileFor } from '../../src/arena/tables/profile.ts';
import { scratch } from '../../test/support/cli.ts';
import { sized } from '../../test/support/size.ts';
import { ffmpeg, filmGame } from '../../test/support/video.ts';
import { costOfBot } from './process.ts';

export const LAP_SECONDS = sized(12, 0.4);
const SCALE = 1.5;
const SKIN = 'glass';
const AS_OBS = ['-crf', '16', '-maxrate', '6000k', '-bufsize', '12000k', '-g', '120', '-bf', '2'];

const gameOf = (seed: number) => createGame({ skin: SKIN, seed, wander: true, noticeRate: 0 });

/** Drawing it takes far longer than it lasts, so a long video is one lap over and over. */
export async function filmLap(): Promise<string> {
  const [silent, lap] = ['silent.mp4', 'lap.mp4'].map((name) => join(scratch(), name));
  await filmGame(silent, gameOf(2), { seconds: LAP_SECONDS, fps: 60, scale: SCALE, flags: AS_OBS });
  ffmpeg(
    '-i',
    silent,
    '-f',
    'lavfi',
    '-i',
    'anoisesrc=sample_rate=48000:amplitude=0.1',
    '-t',
    String(LAP_SECONDS),
    '-c:v',
    'copy',
    '-ac',
    '2',
    lap,
  );
  return lap;
}

export function repeatLap(lap: string, seconds: number): string {
  const path = join(scratch(), 'video.mp4');
  const laps = ['-stream_loop', String(seconds / LAP_SECONDS - 1), '-i', lap];
  ffmpeg('-an', ...laps, '-vn', ...laps, '-map', '0:v', '-map', '1:a', '-c', 'copy', path);
  return path;
}

/** The arena's own, for the numbers. Results mean nothing across the cut between two laps. */
export function lapLabels(seconds: number): string {
  const lap = exactLabels(gameOf(2), 0, LAP_SECONDS * 1000).filter(({ field }) => !/result|confirm/.test(field));
  const starts = Array.from({ length: seconds / LAP_SECONDS }, (_, at) => at * LAP_SECONDS * 1000);
  return formatLabels(
    starts.flatMap((ms) => lap.map((label) => ({ ...label, fromMs: label.fromMs + ms, toMs: label.toMs + ms }))),
  );
}

/** Taught from a video of another seed. */
export async function profileAt1080p(): Promise<string> {
  const dir = scratch();
  const scaled = JSON.stringify(profileFor({ skin: SKIN }), (key, value) =>
    ['x', 'y', 'width', 'height'].includes(key) ? Math.round(value * SCALE) : value,
  );
  writeFileSync(join(dir, 'profile.json'), scaled);
  const [video, labels, recording] = ['lesson.mp4', 'labels.csv', 'rec'].map((name) => join(scratch(), name));
  await filmGame(video, gameOf(1), { seconds: 60, fps: 2, scale: SCALE, flags: ['-crf', '26'] });
  writeFileSync(labels, formatLabels(exactLabels(gameOf(1), 0, 59_500)));
  costOfBot('import', video, '--compact', '--labels', labels, '--out', recording);
  costOfBot('teach', recording, '--profile', dir);
  return dir;
}
