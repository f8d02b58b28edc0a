import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { InputError } from '../../core/errors.ts';
import { formatSize, type Size, sameSize, scaleRect, wholeOf } from '../../core/geometry.ts';
import { fitFrame } from '../../core/resample.ts';
import { suggest } from '../../files/suggest.ts';
import type { Profile } from '../../host/profile.ts';
import type { ProfileEdit } from '../../profile/edit.ts';
import { profileAsset } from '../../profile/profile.ts';
import { cutFrom, cutPicture, type Still } from './still.ts';
import type { CaptureOptions, CutTemplate, ListedTemplate, TemplateRules } from './template-rules.ts';

const PICTURE_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u;
/** Two sizes whose shapes differ by less than this show the same whole screen. */
const SAME_SHAPE = 0.02;

const withoutExtension = (name: string): string => name.replace(/\.png$/i, '');

function isSameScreen(a: Size, b: Size): boolean {
  return Math.abs((a.width * b.height) / (a.height * b.width) - 1) < SAME_SHAPE;
}

function fileFor(name: string): string {
  if (PICTURE_NAME.test(name)) return `${withoutExtension(name)}.png`;
  const nextStep = 'Use letters, digits, _ and -, such as chest or start_button.';
  throw new InputError(JSON.stringify(name), 'this cannot be the name of a picture', nextStep);
}

/** The files that the profile's signs and pop-ups name under `picture`. */
function namedPictures(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    key === 'picture' && typeof inner === 'string' ? withoutExtension(inner) : namedPictures(inner),
  );
}

function namesOf({ definition, settings }: Profile): string[] {
  return definition.pictures ? [...new Set([...Object.keys(definition.pictures), ...namedPictures(settings)])] : [];
}

function cut(profile: Profile, name: string, still: Still, options: CaptureOptions): CutTemplate {
  const { file, settings, definition } = profile;
  const names = namesOf(profile);
  if (definition.pictures && !names.includes(name))
    throw new InputError(file.path, `this bot has no picture "${name}"`, suggest(name, names));
  const path = profileAsset(file, fileFor(name));
  if (existsSync(path) && existsSync(still.where) && realpathSync(path) === realpathSync(still.where))
    throw new InputError(path, 'the picture would replace the image that it is cut from', 'Choose another name.');

  const { size: sourceSize } = still.frame;
  const { region = wholeOf(sourceSize), also = [] } = options;
  cutFrom(still, region);
  // An image with no region may be a piece that is already cut, so only a whole screen is scaled.
  const size = options.region && isSameScreen(sourceSize, settings.size) ? settings.size : sourceSize;
  const picture = cutPicture(
    { ...still, frame: fitFrame(still.frame, size) },
    scaleRect(region, sourceSize, size),
    also,
  );

  const warnings = (['threshold', 'anywhere', 'description'] as const)
    .filter((flag) => options[flag] !== undefined)
    .map((flag) => `--${flag} is not kept, since this bot decides how its pictures are matched.`);
  if (options.region && !sameSize(size, settings.size))
    warnings.push(
      `It was not scaled, as a ${formatSize(size)} picture is not the shape of the ${formatSize(settings.size)} canvas.`,
    );

  const setting = definition.pictures?.[name]?.setting;
  const edits = (footage: string[]): ProfileEdit[] => {
    // Footage that gave the picture must not earn the pass.
    const tunedOn = [...new Set([...(settings.tunedOn ?? []), ...footage])];
    return [
      ...(setting ? [{ keys: [setting], value: fileFor(name) }] : []),
      ...(tunedOn.length > 0 ? [{ keys: ['tunedOn'], value: tunedOn }] : []),
    ];
  };
  return { name, picture, profile: file, warnings, edits };
}

function list(profile: Profile): ListedTemplate[] {
  const { file, definition, settings } = profile;
  if (!definition.pictures) {
    const files = readdirSync(file.dir).filter((name) => /\.png$/i.test(name));
    return files.sort().map((name) => ({ name: withoutExtension(name), file: name, keys: [] }));
  }
  return namesOf(profile).flatMap((name) => {
    const setting = definition.pictures?.[name]?.setting;
    const named = setting ? settings[setting] : `${name}.png`;
    return typeof named === 'string' ? { name, file: named, keys: setting ? [setting] : [] } : [];
  });
}

/** Pictures kept as `NAME.png` beside `profile.json`, which is where `assets.image(NAME)` looks. */
export function plainRules(profile: Profile): TemplateRules {
  return {
    names: namesOf(profile),
    fileFor,
    cut: async (name, still, options) => cut(profile, withoutExtension(name), still, options),
    list: () => list(profile),
  };
}
