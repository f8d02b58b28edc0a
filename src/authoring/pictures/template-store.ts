import { existsSync } from 'node:fs';
import { describeError, InputError } from '../../core/errors.ts';
import { type Rect, type Size, wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { keepEarlier } from '../../files/replaced.ts';
import { loadKit, loadKits } from '../../host/kits.ts';
import { loadProfile } from '../../host/load-bot.ts';
import { editProfile } from '../../profile/edit.ts';
import { hasProfile, profileAsset, readProfile } from '../../profile/profile.ts';
import { encodePng, readImage } from '../../vision/image-file.ts';
import { plainRules } from './plain-rules.ts';
import { noteFootage, type Still } from './still.ts';
import type { CaptureOptions, KitWithTemplates, TemplateRules } from './template-rules.ts';

export interface Captured {
  name: string;
  path: string;
  region: Rect;
  sourceSize: Size;
  replaced: boolean;
  /** A copy of the picture that it replaced. */
  earlier: string | null;
  warnings: string[];
}

export interface TemplateCheck {
  passed: boolean;
  /** `problem` is null for a picture that can be used. */
  templates: { name: string; file: string; problem: string | null }[];
  warnings: string[];
}

/** A folder with no profile goes to the kit that can make one from templates. */
async function rulesFor(dir: string): Promise<TemplateRules> {
  const kits: (KitWithTemplates | undefined)[] = hasProfile(dir)
    ? [await loadKit(readProfile(dir).bot)]
    : await loadKits();
  return kits.find((kit) => kit?.templateRules)?.templateRules?.(dir) ?? plainRules(await loadProfile(dir));
}

/** The pictures that one profile's bot looks for. */
export class TemplateStore {
  readonly rules: TemplateRules;
  readonly #dir: string;

  static async open(dir: string): Promise<TemplateStore> {
    return new TemplateStore(dir, await rulesFor(dir));
  }

  constructor(dir: string, rules: TemplateRules) {
    this.#dir = dir;
    this.rules = rules;
  }

  /** Writes the picture and its lines in the profile together, and keeps a copy of any that it replaces. */
  async capture(typedName: string, still: Still, options: CaptureOptions): Promise<Captured> {
    const { size: sourceSize } = still.frame;
    const { region = wholeOf(sourceSize), also = [] } = options;
    const { name, picture, profile, warnings, edits } = await this.rules.cut(typedName, still, options);
    const path = profileAsset(profile, this.rules.fileFor(name));
    const png = await encodePng(picture);
    const footage = await noteFootage(this.#dir, [still, ...also]);
    const [replaced, earlier] = [existsSync(path), keepEarlier(path)];
    editProfile(profile.path, edits(footage), [[path, png]]);
    return { name, path, region, sourceSize, replaced, earlier, warnings };
  }

  async verify(): Promise<TemplateCheck> {
    const [listed, profile] = [this.rules.list(), readProfile(this.#dir)];
    const [pictures, unreadable] = [new Map<string, Image>(), new Map<string, string>()];
    for (const { name, file } of listed) {
      try {
        pictures.set(name, await readImage(profileAsset(profile, file)));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        unreadable.set(name, describeError(error));
      }
    }
    const checked = this.rules.check?.(pictures);
    const templates = listed.map(({ name, file }) => ({
      name,
      file,
      problem: unreadable.get(name) ?? checked?.problems.get(name) ?? null,
    }));
    const warnings = listed.length > 0 ? (checked?.warnings ?? []) : ['The profile has no templates.'];
    return { passed: templates.every(({ problem }) => problem === null), templates, warnings };
  }
}
