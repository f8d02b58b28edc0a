import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { ClassReader } from '../api/classes.ts';
import type { BotAssets } from '../api/definition.ts';
import { NumberReader } from '../api/numbers.ts';
import { TextReader } from '../api/text.ts';
import { WordReader } from '../api/words.ts';
import { InputError } from '../core/errors.ts';
import { sha256 } from '../files/hash.ts';
import { readJson } from '../files/json.ts';
import { FONT_FOLDER, type ProfileFile, profileAsset } from '../profile/profile.ts';
import { Classifier, classifierFile, loadClasses } from '../vision/classes/index.ts';
import { DigitReader, loadFont } from '../vision/digits/index.ts';
import { readImage } from '../vision/image-file.ts';
import { type Language, type ReadersFor, readersFrom } from '../vision/text/languages.ts';
import { TextModels } from '../vision/text/models.ts';
import { Ocr } from '../vision/text/ocr.ts';
import { canonicalJson } from './canonical-json.ts';
import { BotRuleError } from './guards/rule-error.ts';
import type { Profile } from './profile.ts';

/** What a bot may load, and what is known of all that it has loaded. */
export interface OpenAssets {
  assets: BotAssets;
  hashes: Map<string, string>;
  taughtFrom: string[];
  /** Refuses any picture or font that has not been loaded yet. */
  seal(): void;
  warmUp(): Promise<void>;
  close(): Promise<void>;
}

function picturePath(file: ProfileFile, name: string): string {
  const path = profileAsset(file, name);
  if (existsSync(path) || /\.(png|jpe?g|webp|gif)$/i.test(name)) return path;
  if (existsSync(`${path}.png`)) return profileAsset(file, `${name}.png`);
  throw new InputError(file.dir, `this profile has no picture "${name}"`, {
    kind: 'cutPicture',
    name,
    profile: file.dir,
  });
}

export function openAssets({ file, caller }: Profile, reuseAnswers: boolean, sharedWords?: WordReader): OpenAssets {
  const [ocr, textModels] = [new Ocr(), new TextModels()];
  const hashes = new Map<string, string>();
  const taughtFrom: string[] = [];
  let mayUseOcr = false;
  let readsWords = false;
  let isSealed = false;
  const checkLoadable = (name: string): void => {
    if (isSealed && !hashes.has(name))
      throw new BotRuleError(`loads "${name}" while it runs, which its pass could not cover`, 'Load it in `create`.');
  };
  const languages: Language[] = [];
  const readersFor: ReadersFor = (phrase) => {
    const readers = readersFrom(file.dir, assets.refuse)(phrase);
    const [pack] = readers;
    if (pack) {
      checkLoadable(`the language pack ${pack.code}`);
      hashes.set(`the language pack ${pack.code}`, sha256(readFileSync(pack.file)));
    }
    languages.push(...readers.filter((reader) => reader !== null));
    return readers;
  };
  const assets: BotAssets = {
    reuseAnswers,
    async image(name) {
      checkLoadable(name);
      const image = await readImage(picturePath(file, name));
      hashes.set(name, createHash('sha256').update(`${image.width}`).update(image.data).digest('hex'));
      return image;
    },
    numbers(options) {
      checkLoadable(FONT_FOLDER);
      const folder = profileAsset(file, FONT_FOLDER);
      if (!existsSync(folder)) {
        throw new InputError(file.dir, 'this profile has not been taught its digits', {
          kind: 'teach',
          profile: file.dir,
        });
      }
      const font = loadFont(folder);
      hashes.set(FONT_FOLDER, canonicalJson(readJson(join(folder, 'font.json'))));
      taughtFrom.push(...font.taughtFrom);
      mayUseOcr = true;
      return new NumberReader(new DigitReader(font, options), ocr, reuseAnswers);
    },
    text() {
      mayUseOcr = true;
      return new TextReader(ocr, reuseAnswers);
    },
    words() {
      readsWords = true;
      return sharedWords ?? new WordReader(textModels, reuseAnswers, readersFor);
    },
    classifier(name) {
      const path = profileAsset(file, classifierFile(name));
      checkLoadable(classifierFile(name));
      if (!existsSync(path)) {
        const cure = { kind: 'teach', profile: file.dir, needsLabels: true } as const;
        throw new InputError(file.dir, `this profile has not been taught the classes of "${name}"`, cure);
      }
      const classes = loadClasses(path);
      hashes.set(classifierFile(name), canonicalJson(readJson(path)));
      taughtFrom.push(...classes.taughtFrom);
      return new ClassReader(new Classifier(classes), reuseAnswers);
    },
    hasFont(group) {
      const folder = profileAsset(file, FONT_FOLDER);
      return existsSync(join(folder, 'font.json')) && new DigitReader(loadFont(folder)).has(group);
    },
    placeOf: (error) => relative(file.dir, caller.placeOf?.(error) ?? file.path).replaceAll(sep, '/'),
    refuse(cause, nextStep) {
      throw new InputError(file.path, cause, nextStep);
    },
  };

  const warmUp = async (): Promise<void> => {
    await Promise.all([mayUseOcr && ocr.warmUp(), readsWords && textModels.warmUp(languages)]);
  };
  const close = async (): Promise<void> => {
    await Promise.all([ocr.close(), textModels.close()]);
  };
  const seal = (): void => {
    isSealed = true;
  };
  return { assets, hashes, taughtFrom, seal, warmUp, close };
}
