import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { describeError, InputError } from '../../core/errors.ts';
import { formatSize, type Size, sameSize, scaleRect, wholeOf } from '../../core/geometry.ts';
import { fitFrame } from '../../core/resample.ts';
import { keepEarlier } from '../../files/replaced.ts';
import { suggest } from '../../files/suggest.ts';
import type { Profile } from '../../host/profile.ts';
import { editProfile } from '../../profile/edit.ts';
import { profileAsset } from '../../profile/profile.ts';
import { encodePng, readImage } from '../../vision/image-file.ts';
import type { Captured, CaptureOptions, ListedPicture, Shelf, ShelfCheck } from './shelf.ts';
import { cutFrom, cutPicture, noteFootage, type Still } from './still.ts';

const PICTURE_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u;
/** Two sizes whose shapes differ by less than this show the same whole screen. */
const SAME_SHAPE = 0.02;

const withoutExtension = (name: string): string => name.replace(/\.png$/i, '');

function isSameScreen(a: Size, b: Size): boolean {
  return Math.abs((a.width * b.height) / (a.height * b.width) - 1) < SAME_SHAPE;
}

/** Pictures kept as `NAME.png` beside `profile.json`, which is where `assets.image(NAME)` looks. */
export class PlainShelf implements Shelf {
  readonly names: string[];
  readonly #profile: Profile;

  constructor(profile: Profile) {
    this.#profile = profile;
    this.names = Object.keys(profile.definition.pictures ?? {});
  }

  fileFor(name: string): string {
    if (PICTURE_NAME.test(name)) return `${withoutExtension(name)}.png`;
    const nextStep = 'Use letters, digits, _ and -, such as chest or start_button.';
    throw new InputError(JSON.stringify(name), 'this cannot be the name of a picture', nextStep);
  }

  async capture(typedName: string, still: Still, options: CaptureOptions): Promise<Captured> {
    const { file, settings, definition } = this.#profile;
    const name = withoutExtension(typedName);
    if (definition.pictures && !this.names.includes(name))
      throw new InputError(file.path, `this bot has no picture "${name}"`, suggest(name, this.names));
    const path = profileAsset(file, this.fileFor(name));
    const replaced = existsSync(path);
    if (replaced && existsSync(still.where) && realpathSync(path) === realpathSync(still.where))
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
    const png = await encodePng(picture);

    const setting = definition.pictures?.[name].setting;
    const footage = [...new Set([...(settings.tunedOn ?? []), ...(await noteFootage(file.dir, [still, ...also]))])];
    const earlier = keepEarlier(path);
    editProfile(
      file.path,
      [
        ...(setting ? [{ keys: [setting], value: this.fileFor(name) }] : []),
        // Footage that gave the picture must not earn the pass.
        ...(footage.length > 0 ? [{ keys: ['tunedOn'], value: footage }] : []),
      ],
      [[path, png]],
    );
    const warnings = (['threshold', 'anywhere', 'description'] as const)
      .filter((flag) => options[flag] !== undefined)
      .map((flag) => `--${flag} is not kept, since this bot decides how its pictures are matched.`);
    if (options.region && !sameSize(size, settings.size))
      warnings.push(
        `It was not scaled, as a ${formatSize(size)} picture is not the shape of the ${formatSize(settings.size)} canvas.`,
      );
    return { name, path, region, sourceSize, replaced, earlier, warnings };
  }

  list(): ListedPicture[] {
    const { file, definition, settings } = this.#profile;
    if (!definition.pictures) {
      const files = readdirSync(file.dir).filter((name) => /\.png$/i.test(name));
      return files.sort().map((name) => ({ name: withoutExtension(name), file: name, keys: [] }));
    }
    return Object.entries(definition.pictures).flatMap(([name, { setting }]) => {
      const named = setting ? settings[setting] : this.fileFor(name);
      return typeof named === 'string' ? { name, file: named, keys: setting ? [setting] : [] } : [];
    });
  }

  async verify(): Promise<ShelfCheck> {
    const templates: ShelfCheck['templates'] = [];
    for (const { name, file } of this.list()) {
      const problem = await readImage(profileAsset(this.#profile.file, file)).then(() => null, describeError);
      templates.push({ name, file, problem });
    }
    const warnings = templates.length > 0 ? [] : ['The profile has no pictures.'];
    return { passed: templates.every(({ problem }) => problem === null), templates, warnings };
  }
}
