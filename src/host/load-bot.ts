import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Assets, BotDefinition } from '../api/definition.ts';
import { NumberReader } from '../api/numbers.ts';
import { TextReader } from '../api/text.ts';
import type { Bot } from '../core/bot.ts';
import { InputError } from '../core/errors.ts';
import type { Rect, Size } from '../core/geometry.ts';
import { sourceRegion } from '../core/resample.ts';
import { placeOfKey, readJson } from '../files/json.ts';
import { suggest } from '../files/suggest.ts';
import { fishingBot } from '../kits/fishing/bot/index.ts';
import { monitorBot } from '../kits/monitor/bot/index.ts';
import { tablesBot } from '../kits/tables/bot/index.ts';
import { type CommonSettings, FONT_FOLDER, type ProfileFile, profileAsset, readProfile } from '../profile/profile.ts';
import { DigitReader, loadFont } from '../vision/digits/index.ts';
import { readImage } from '../vision/image-file.ts';
import { Ocr } from '../vision/text/ocr.ts';
import { loadUserModule, MODULE_NAME } from './user-bot.ts';

export const BUNDLED_BOTS: BotDefinition[] = [tablesBot, monitorBot, fishingBot];
/** Where the game is, how it is captured and who may use it have no bearing on what the bot sees. */
const UNHASHED_KEYS = ['$schema', 'page', 'license'];

/** A checked profile and its bot's definition. This much is enough to record and to teach. */
export interface Profile {
  file: ProfileFile;
  definition: BotDefinition;
  settings: CommonSettings & Record<string, unknown>;
  /** Of the source, for a user's own bot. */
  sourceHash?: string;
}

export interface LoadedBot extends Profile {
  bot: Bot;
  /** Changes whenever something changes that a pass vouches for. */
  fingerprint: string;
  /** The ids of the footage that the profile was taught from. */
  taughtFrom: string[];
  /** Starts what is slow to start, so that it does not hold up a live frame. */
  warmUp(): Promise<void>;
  close(): Promise<void>;
}

export function loadProfile(dir: string, draft?: unknown): Profile {
  const file = readProfile(dir, draft);
  if (MODULE_NAME.test(file.bot)) {
    const module = loadUserModule(profileAsset(file, file.bot));
    return { file, ...module, settings: file.settings(module.definition.settings) };
  }
  const definition = BUNDLED_BOTS.find(({ name }) => name === file.bot);
  if (!definition) {
    const names = BUNDLED_BOTS.map(({ name }) => name);
    throw new InputError(
      placeOfKey(file.path, ['bot']),
      `there is no bot called "${file.bot}"`,
      `${suggest(file.bot, names)} For your own, name its module: "./bot.ts".`,
    );
  }
  return { file, definition, settings: file.settings(definition.settings) };
}

/** The profile's fixed regions, in the pixels of a canvas of any size. */
export function regionsAt({ definition, settings }: Profile, size: Size): Rect[] {
  return definition.regions(settings).map((region) => sourceRegion(region, size, settings.size));
}

/** JSON with sorted keys and without the skipped ones, so that reformatting a file does not change its hash. */
function canonicalJson(value: unknown, skippedKeys: string[] = []): string {
  return JSON.stringify(value, (key, child: unknown) => {
    if (skippedKeys.includes(key)) return undefined;
    if (typeof child !== 'object' || child === null || Array.isArray(child)) return child;
    return Object.fromEntries(Object.entries(child).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

/** Turn `reuseAnswers` off to time the work itself: each frame is then read afresh, even where nothing changed. */
export async function loadBot(
  dir: string,
  { reuseAnswers = true, draft }: { reuseAnswers?: boolean; draft?: unknown } = {},
): Promise<LoadedBot> {
  const profile = loadProfile(dir, draft);
  const { file, definition, settings } = profile;
  const ocr = new Ocr();
  const taughtFrom = [...(definition.taughtFrom?.(settings) ?? []), ...(settings.tunedOn ?? [])];
  const hashes = new Map([['', canonicalJson(settings, [...UNHASHED_KEYS, ...definition.policyKeys])]]);
  if (profile.sourceHash) hashes.set(file.bot, profile.sourceHash);
  let mayUseOcr = false;

  const assets: Assets = {
    reuseAnswers,
    async image(name) {
      const image = await readImage(profileAsset(file, name));
      hashes.set(name, createHash('sha256').update(`${image.width}`).update(image.data).digest('hex'));
      return image;
    },
    numbers(options) {
      const folder = profileAsset(file, FONT_FOLDER);
      if (!existsSync(folder)) {
        throw new InputError(
          dir,
          'this profile has not been taught its digits',
          `Run \`bot teach REC --profile ${dir}\`.`,
        );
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
    refuse(cause, nextStep) {
      throw new InputError(file.path, cause, nextStep);
    },
  };

  const bot = await definition.create(settings, assets);
  return {
    ...profile,
    bot,
    fingerprint: createHash('sha256')
      .update(canonicalJson(Object.fromEntries(hashes)))
      .digest('hex'),
    taughtFrom,
    warmUp: async () => (mayUseOcr ? ocr.warmUp() : undefined),
    close: () => ocr.close(),
  };
}
