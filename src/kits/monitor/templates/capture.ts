import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { cutFrom, type Shot } from '../../../authoring/pictures/stills.ts';
import { InputError } from '../../../core/errors.ts';
import { type Rect, type Size, wholeOf } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import { fitFrame } from '../../../core/resample.ts';
import { writeDurably } from '../../../files/durable.ts';
import { profileAsset } from '../../../profile/profile.ts';
import { hueHistogram } from '../../../vision/colour/hues.ts';
import { encodePng } from '../../../vision/image-file.ts';
import { DEFAULT_THRESHOLD } from '../../../vision/match/index.ts';
import { activityGrid, isBlank } from '../../../vision/motion/activity.ts';
import { screenOf } from '../bot/screens.ts';
import { defaultTemplateFile } from '../bot/settings.ts';
import { rivalsIn } from './check.ts';
import {
  checkName,
  createMonitorProfile,
  editEntry,
  hasProfile,
  type MonitorProfile,
  readMonitorProfile,
} from './profile-editor.ts';

/** Two shots of the same thing differ by less than this, even as JPEG. */
const SAME_LEVELS = 28;
const LEAST_KEPT_SHARE = 0.05;

export interface CaptureOptions {
  profile: string;
  /** In the shot's own pixels. The default is all of it. */
  region?: Rect;
  threshold?: number;
  description?: string;
  /** Search the whole frame for it. */
  anywhere?: boolean;
  /** More shots of the same screen. What differs in them is erased from the template. */
  also?: Shot[];
}

export interface Captured {
  name: string;
  path: string;
  region: Rect;
  sourceSize: Size;
  replaced: boolean;
  warnings: string[];
}

function openOrCreate(dir: string, size: Size): MonitorProfile {
  return hasProfile(dir) ? readMonitorProfile(dir) : createMonitorProfile(dir, size);
}

function withoutChanges(picture: Image, others: Image[]): Image {
  const data = Uint8Array.from(picture.data);
  for (const other of others) {
    for (let at = 0; at < data.length; at++)
      if (at % 4 !== 3 && Math.abs(picture.data[at] - other.data[at]) > SAME_LEVELS) data[at | 3] = 0;
  }
  return { ...picture, data };
}

function cutTemplate(shot: Shot, region: Rect, also: Shot[]): Image {
  const others = also.map((other) => cutFrom({ ...other, frame: fitFrame(other.frame, shot.frame.size) }, region));
  const picture = withoutChanges(cutFrom(shot, region), others);
  const kept = picture.data.reduce((count, value, at) => count + Number(at % 4 === 3 && value === 255), 0);
  if (kept >= LEAST_KEPT_SHARE * region.width * region.height) return picture;
  const cause =
    also.length > 0 ? 'almost nothing in the region is the same in every picture' : 'the region is transparent';
  throw new InputError(shot.where, cause, 'Choose a region that always looks the same on this screen.');
}

/** Cuts a template and enters it in the profile, which is made if the folder has none. */
export async function captureTemplate(name: string, shot: Shot, options: CaptureOptions): Promise<Captured> {
  const { size: sourceSize } = shot.frame;
  const { region = wholeOf(sourceSize), threshold, description, anywhere, also = [] } = options;
  const warnings = checkName(name);
  const picture = cutTemplate(shot, region, also);
  const profile = openOrCreate(options.profile, sourceSize);
  const before = profile.settings.templates[name];
  const file = defaultTemplateFile(name);
  const path = profileAsset(profile.file, file);

  if (!options.region && also.length === 0)
    warnings.push(
      'A whole screen stops matching when any detail of it changes. For a screen that varies, give --region.',
    );
  if (isBlank(activityGrid(picture))) warnings.push('The region is one flat colour, so it may match other screens.');
  for (const rival of await rivalsIn(profile, shot.frame, screenOf(name)))
    warnings.push(
      `"${rival}" also matches this picture, and may be chosen over "${name}". Cut it where the screens differ.`,
    );

  mkdirSync(dirname(path), { recursive: true });
  writeDurably(path, await encodePng(picture));
  const footage = [...new Set([shot, ...also].flatMap((each) => each.footage))];
  editEntry(profile.file, ['templates', name], {
    file,
    region: anywhere ? undefined : region,
    sourceSize,
    threshold: threshold ?? before?.threshold ?? DEFAULT_THRESHOLD,
    description: description ?? before?.description ?? '',
    taughtFrom: footage.length > 0 ? footage : undefined,
  });
  return { name, path, region, sourceSize, replaced: before !== undefined, warnings };
}

/** Adds whole screens to a state's examples for the hue histogram. Returns how many it now has. */
export function teachColours(
  name: string,
  shots: Shot[],
  profileDir: string,
): { examples: number; warnings: string[] } {
  const warnings = checkName(name);
  const histograms = shots.map((shot) => hueHistogram(cutFrom(shot, wholeOf(shot.frame.size))));
  const { file, settings } = openOrCreate(profileDir, shots[0].frame.size);
  const before = settings.colours[name] ?? { examples: [], taughtFrom: [] };
  const examples = [...new Set([...before.examples, ...histograms])];
  const taughtFrom = [...new Set([...before.taughtFrom, ...shots.flatMap(({ footage }) => footage)])];
  editEntry(file, ['colours', name], { examples, taughtFrom });
  return { examples: examples.length, warnings };
}
