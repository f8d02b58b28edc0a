import type { ShelfCheck } from '../../../authoring/pictures/shelf.ts';
import { describeError, InputError } from '../../../core/errors.ts';
import { type Frame, flatten, PatchFrame, patchOf } from '../../../core/frame.ts';
import { sameSize, wholeOf } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import { fitFrame, resizeImage } from '../../../core/resample.ts';
import { profileAsset } from '../../../profile/profile.ts';
import { readImage } from '../../../vision/image-file.ts';
import { type ScreenTemplate, screenTemplate, templateProblem } from '../bot/detector.ts';
import { rankOf } from '../bot/screens.ts';
import { type TemplateEntry, templateEntries } from '../bot/settings.ts';
import { type MonitorProfile, readMonitorProfile } from './profile-editor.ts';

interface Opened {
  template: ScreenTemplate;
  picture: Image;
}

/** The template, or what is wrong with it. */
async function open({ file }: MonitorProfile, entry: TemplateEntry): Promise<Opened | string> {
  try {
    const picture = await readImage(profileAsset(file, entry.file));
    return templateProblem(entry, picture) ?? { template: screenTemplate(entry, picture), picture };
  } catch (error) {
    if (error instanceof InputError) return describeError(error);
    throw error;
  }
}

function isIn(
  { settings }: MonitorProfile,
  { landmark, area, threshold, tolerance }: ScreenTemplate,
  frame: Frame,
): boolean {
  return landmark.find(fitFrame(frame, settings.size), area, { threshold, tolerance }).found;
}

/** The templates of other states that match a frame of `screen`, and that it would not outrank. */
export async function rivalsIn(profile: MonitorProfile, frame: Frame, screen: string): Promise<string[]> {
  const rivals: string[] = [];
  for (const entry of templateEntries(profile.settings)) {
    if (entry.screen === screen || rankOf(entry.screen) < rankOf(screen)) continue;
    const opened = await open(profile, entry);
    if (typeof opened !== 'string' && isIn(profile, opened.template, frame)) rivals.push(entry.name);
  }
  return rivals;
}

/** A black screen with nothing on it but the template, in its place. */
function alone({ template: { sourceSize, region }, picture }: Opened): Frame {
  const place = region ?? wholeOf(picture);
  return PatchFrame.of(flatten(sourceSize, [patchOf(place, resizeImage(picture, place))]));
}

function isWhole({ template, picture }: Opened): boolean {
  return sameSize(picture, template.sourceSize);
}

/** A whole screen may well show what lies under it, which is no trouble when it outranks that. */
function lookAlikes(profile: MonitorProfile, opened: Opened[]): string[] {
  return opened.flatMap((shown) => {
    const frame = alone(shown);
    return opened
      .map(({ template }) => template)
      .filter(
        ({ screen }) =>
          screen !== shown.template.screen && !(isWhole(shown) && rankOf(screen) < rankOf(shown.template.screen)),
      )
      .filter((template) => isIn(profile, { ...template, area: wholeOf(profile.settings.size) }, frame))
      .map(({ name }) => `"${name}" also matches "${shown.template.name}". Cut them where the two screens differ.`);
  });
}

export async function verifyTemplates(dir: string): Promise<ShelfCheck> {
  const profile = readMonitorProfile(dir);
  const templates: ShelfCheck['templates'] = [];
  const usable: Opened[] = [];
  for (const entry of templateEntries(profile.settings)) {
    const opened = await open(profile, entry);
    templates.push({ name: entry.name, file: entry.file, problem: typeof opened === 'string' ? opened : null });
    if (typeof opened !== 'string') usable.push(opened);
  }
  const warnings = templates.length > 0 ? lookAlikes(profile, usable) : ['The profile has no templates.'];
  return { passed: usable.length === templates.length, templates, warnings };
}
