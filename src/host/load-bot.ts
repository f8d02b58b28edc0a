import { InputError } from '../core/errors.ts';
import { haltable } from '../core/halt.ts';
import { placeOfKey } from '../files/json.ts';
import { suggest } from '../files/suggest.ts';
import { type ProfileFile, profileAsset, readProfile } from '../profile/profile.ts';
import { openAssets } from './assets.ts';
import { completeBot, guardDeclarations } from './complete.ts';
import { fingerprintOf, profileHashOf } from './fingerprint.ts';
import { type BotSource, Caller } from './guards/caller.ts';
import { guardBot } from './guards/guard.ts';
import { BotRuleError } from './guards/rule-error.ts';
import { kitNames, loadKit } from './kits.ts';
import { dismissingPopUps, listedPopUps, POP_UP_KEYS } from './pop-ups.ts';
import type { LoadedBot, LoadOptions, Profile } from './profile.ts';
import { loadUserBot, MODULE_NAME } from './user-bot.ts';

/** What a bundled bot throws is a fault of ours, and keeps its stack. */
function bundledSource(name: string): BotSource {
  return {
    isOwnStack: () => false,
    blame: (error, during) =>
      error instanceof BotRuleError
        ? new Error(`The ${name} bot's ${during} ${error.message}\n${error.nextStep}`, { cause: error })
        : (error as Error),
  };
}

async function findBot(
  file: ProfileFile,
): Promise<Pick<Profile, 'definition' | 'module' | 'kit'> & { source: BotSource }> {
  if (MODULE_NAME.test(file.bot)) return haltable(() => loadUserBot(profileAsset(file, file.bot)));
  const kit = await loadKit(file.bot);
  if (kit) return { definition: await kit.bot(), source: bundledSource(file.bot), kit };
  throw new InputError(
    placeOfKey(file.path, ['bot']),
    `there is no bot called "${file.bot}"`,
    `${suggest(file.bot, kitNames())} For your own, name its module: "./bot.ts".`,
  );
}

export async function loadProfile(dir: string, draft?: unknown): Promise<Profile> {
  const file = readProfile(dir, draft);
  const { definition, source, module, kit } = await findBot(file);
  const caller = new Caller(source, definition.limits?.callSeconds);
  const settings = file.settings({ ...POP_UP_KEYS, ...definition.settings });
  return { file, definition: guardDeclarations(definition, caller), settings, caller, module, kit };
}

export async function loadBot(
  dir: string,
  { reuseAnswers = true, draft, words }: LoadOptions = {},
): Promise<LoadedBot> {
  const profile = await loadProfile(dir, draft);
  const { definition, settings, caller } = profile;
  const { assets, hashes, taughtFrom, seal, warmUp, close } = openAssets(profile, reuseAnswers, words);
  const created = await haltable(() =>
    caller.settle(
      '`create`',
      () => definition.create(settings, assets),
      (bot) => completeBot(bot, settings.size),
    ),
  );
  const [told, warnings] = [new Set<string>(), [] as string[]];
  const warn = (message: string): void => {
    const kind = message.replace(/\d+/g, '');
    if (!told.has(kind)) warnings.push(message);
    told.add(kind);
  };
  const guarded = guardBot(created, definition, caller, { repeatsFrames: reuseAnswers, warn });
  const popUps = definition.dismissesPopUps ? [] : listedPopUps(profile);
  const bot = popUps.length > 0 ? await dismissingPopUps(guarded, popUps, assets) : guarded;
  const fingerprint = fingerprintOf(profile, hashes);
  seal();
  return {
    ...profile,
    bot,
    fingerprint,
    profileHash: profileHashOf(profile, hashes),
    taughtFrom: [...(definition.taughtFrom?.(settings) ?? []), ...(settings.tunedOn ?? []), ...taughtFrom],
    warnings,
    warmUp,
    close,
  };
}
