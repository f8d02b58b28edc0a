import type { Captured, CaptureOptions } from '../../../authoring/pictures/shelf.ts';
import { cutFrom, cutPicture, noteFootage, type Still } from '../../../authoring/pictures/still.ts';
import { type Size, wholeOf } from '../../../core/geometry.ts';
import { keepEarlier } from '../../../files/replaced.ts';
import { hasProfile, profileAsset } from '../../../profile/profile.ts';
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
  type MonitorProfile,
  readMonitorProfile,
} from './profile-editor.ts';

function openOrCreate(dir: string, size: Size): MonitorProfile {
  return hasProfile(dir) ? readMonitorProfile(dir) : createMonitorProfile(dir, size);
}

/** Cuts a template and enters it in the profile, which is made if the folder has none. */
export async function captureTemplate(
  dir: string,
  name: string,
  still: Still,
  options: CaptureOptions,
): Promise<Captured> {
  const { size: sourceSize } = still.frame;
  const { region = wholeOf(sourceSize), threshold, description, anywhere, also = [] } = options;
  const warnings = checkName(name);
  const picture = cutPicture(still, region, also);
  const profile = openOrCreate(dir, sourceSize);
  const before = profile.settings.templates[name];
  const file = defaultTemplateFile(name);
  const path = profileAsset(profile.file, file);

  if (!options.region && also.length === 0)
    warnings.push(
      'A whole screen stops matching when any detail of it changes. For a screen that varies, give --region.',
    );
  if (isBlank(activityGrid(picture))) warnings.push('The region is one flat colour, so it may match other screens.');
  for (const rival of await rivalsIn(profile, still.frame, screenOf(name)))
    warnings.push(
      `"${rival}" also matches this picture, and may be chosen over "${name}". Cut it where the screens differ.`,
    );

  const png = await encodePng(picture);
  const footage = await noteFootage(dir, [still, ...also]);
  const earlier = keepEarlier(path);
  editEntry(
    profile.file,
    ['templates', name],
    {
      file,
      region: anywhere ? undefined : region,
      sourceSize,
      threshold: threshold ?? before?.threshold ?? DEFAULT_THRESHOLD,
      description: description ?? before?.description ?? '',
      taughtFrom: footage.length > 0 ? footage : undefined,
    },
    [[path, png]],
  );
  return { name, path, region, sourceSize, replaced: before !== undefined, earlier, warnings };
}

/** Adds whole screens to a state's examples for the hue histogram. Returns how many it now has. */
export async function teachColours(
  name: string,
  stills: Still[],
  profileDir: string,
): Promise<{ examples: number; warnings: string[] }> {
  const warnings = checkName(name);
  const histograms = stills.map((still) => hueHistogram(cutFrom(still, wholeOf(still.frame.size))));
  const { file, settings } = openOrCreate(profileDir, stills[0].frame.size);
  const before = settings.colours[name] ?? { examples: [], taughtFrom: [] };
  const examples = [...new Set([...before.examples, ...histograms])];
  const taughtFrom = [...new Set([...before.taughtFrom, ...(await noteFootage(profileDir, stills))])];
  editEntry(file, ['colours', name], { examples, taughtFrom });
  return { examples: examples.length, warnings };
}
