import { InputError } from '../../../core/errors.ts';
import { type Frame, flatten, PatchFrame, patchOf } from '../../../core/frame.ts';
import type { Rect } from '../../../core/geometry.ts';
import { growRect, intersect, sameSize, scaleRect, wholeOf } from '../../../core/geometry.ts';
import type { Image } from '../../../core/image.ts';
import { fitFrame, resizeImage } from '../../../core/resample.ts';
import { profileAsset } from '../../../profile/profile.ts';
import { readImage } from '../../../vision/image-file.ts';
import { type ScreenTemplate, screenTemplate, templateProblem } from '../bot/detector.ts';
import { rankOf } from '../bot/screens.ts';
import { type TemplateEntry, templateEntries } from '../bot/settings.ts';
import { Sketch } from './likeness.ts';
import type { MonitorProfile } from './profile-editor.ts';

/** Each template is searched for in the others that look most like it, and near them alone. */
const MOST_SEARCHES = 12;
const OVERHANG_PX = 16;

interface Opened {
  template: ScreenTemplate;
  picture: Image;
}

/** Null if it cannot be used, which `bot templates verify` tells of. */
async function open({ file }: MonitorProfile, entry: TemplateEntry): Promise<ScreenTemplate | null> {
  try {
    const picture = await readImage(profileAsset(file, entry.file));
    return templateProblem(entry, picture) ? null : screenTemplate(entry, picture);
  } catch (error) {
    if (error instanceof InputError) return null;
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
    const template = await open(profile, entry);
    if (template && isIn(profile, template, frame)) rivals.push(entry.name);
  }
  return rivals;
}

function placeOf({ template: { region }, picture }: Opened): Rect {
  return region ?? wholeOf(picture);
}

/** A black screen with nothing on it but the template, in its place. */
function alone(opened: Opened): Frame {
  const place = placeOf(opened);
  return PatchFrame.of(flatten(opened.template.sourceSize, [patchOf(place, resizeImage(opened.picture, place))]));
}

function isWhole({ template, picture }: Opened): boolean {
  return sameSize(picture, template.sourceSize);
}

/** A whole screen may well show what lies under it, which is no trouble when it outranks that. */
function mustDiffer(sought: Opened, shown: Opened): boolean {
  const [{ screen }, other] = [sought.template, shown.template.screen];
  return screen !== other && !(isWhole(shown) && rankOf(screen) < rankOf(other));
}

function lookAlikes(profile: MonitorProfile, opened: Opened[]): string[] {
  const { size } = profile.settings;
  const places = opened.map((one) => scaleRect(placeOf(one), one.template.sourceSize, size, true));
  const sketches = opened.map(({ picture }, at) => new Sketch(resizeImage(picture, places[at]), places[at]));
  const likeliest = opened.map((sought, at) =>
    [...opened.keys()]
      .filter((other) => mustDiffer(sought, opened[other]))
      .map((other) => ({ other, likeness: sketches[at].likenessIn(sketches[other]) }))
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, MOST_SEARCHES)
      .map(({ other }) => other),
  );
  return opened.flatMap((shown, shownAt) => {
    const frame = alone(shown);
    return opened.flatMap(({ template }, at) => {
      if (!likeliest[at].includes(shownAt)) return [];
      const [place, { width, height }] = [places[shownAt], places[at]];
      const reach = OVERHANG_PX + Math.max(0, width - place.width, height - place.height);
      const area = intersect(growRect(place, reach), wholeOf(size)) ?? wholeOf(size);
      if (!isIn(profile, { ...template, area }, frame)) return [];
      return `"${template.name}" also matches "${shown.template.name}". Cut them where the two screens differ.`;
    });
  });
}

export function checkTemplates(
  profile: MonitorProfile,
  pictures: Map<string, Image>,
): { problems: Map<string, string>; warnings: string[] } {
  const problems = new Map<string, string>();
  const usable: Opened[] = [];
  for (const entry of templateEntries(profile.settings)) {
    const picture = pictures.get(entry.name);
    if (!picture) continue;
    const problem = templateProblem(entry, picture);
    if (problem) problems.set(entry.name, problem);
    else usable.push({ template: screenTemplate(entry, picture), picture });
  }
  return { problems, warnings: lookAlikes(profile, usable) };
}
