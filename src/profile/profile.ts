import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../core/errors.ts';
import { urlWithoutSecrets } from '../core/secrets.ts';
import { readJson } from '../files/json.ts';
import { pathInside } from '../files/paths.ts';
import { checkShape } from '../files/schema.ts';
import { folded } from '../files/text.ts';
import { refuseNewerVersion } from '../files/version.ts';
import { pageSchema, sizeSchema } from './page.ts';

export const PROFILE_VERSION = 2;
export const PROFILE_FILE = 'profile.json';
export const FONT_FOLDER = 'font';

/** An Ed25519 public key in base64url. */
export const PUBLIC_KEY_SHAPE = /^[\w-]{43}$/;

const license = z.strictObject({
  publicKey: z.string().regex(PUBLIC_KEY_SHAPE, 'Give the 43 characters that `bot license keygen` printed.'),
  product: z.string().min(1).optional(),
  /** A signed list of revoked keys, in the profile's folder. */
  revocations: z.string().min(1).optional(),
});

/** The keys that every profile has, whatever its bot. */
export const commonSchema = z.object({
  $schema: z.string().optional(),
  /** The two have the same keys, and mean the same. */
  version: z.literal([1, PROFILE_VERSION]),
  bot: z.string().trim(),
  size: sizeSchema,
  page: pageSchema.prefault({}),
  license: license.optional(),
  /** The ids of the footage that `bot tune` chose settings on, which cannot earn a pass. */
  tunedOn: z.array(z.string()).optional(),
});

export type CommonSettings = z.output<typeof commonSchema>;

export interface ProfileFile {
  dir: string;
  path: string;
  bot: string;
  /** Checks the whole file, now that the bot's own keys are known. */
  settings<Shape extends z.ZodRawShape>(botKeys: Shape): CommonSettings & z.output<z.ZodObject<Shape>>;
}

export function hasProfile(dir: string): boolean {
  return existsSync(join(dir, PROFILE_FILE));
}

/** A `draft` stands in for the file's content, so that an edit can be tried before it is saved. */
export function readProfile(dir: string, draft?: unknown): ProfileFile {
  const path = join(dir, PROFILE_FILE);
  if (!existsSync(path)) {
    throw new InputError(
      dir,
      `this is not a profile, as it holds no ${PROFILE_FILE}`,
      'Name the folder that holds it.',
    );
  }
  const content = draft ?? readJson(path);
  refuseNewerVersion(path, content, 'profile', PROFILE_VERSION);
  const { bot: typed } = checkShape(path, commonSchema.pick({ bot: true }), content);
  // A module's name is a file's, in which letter case counts.
  const bot = typed.includes('.') ? typed : folded(typed);
  return {
    dir,
    path,
    bot,
    settings: (botKeys) =>
      ({ ...checkShape(path, z.strictObject({ ...commonSchema.shape, ...botKeys }), content), bot }) as never,
  };
}

/** Settings as a report may show them. */
export function shareableSettings<Settings extends CommonSettings>(settings: Settings): Settings {
  const { url = '', args } = settings.page;
  // A flag's value may hold a proxy's login.
  const flagNames = args?.map((flag) => flag.split('=')[0]);
  return { ...settings, page: { ...settings.page, url: urlWithoutSecrets(url), args: flagNames } };
}

/** A file that the profile names. It must lie in the profile's folder, which then holds all that the bot knows. */
export function profileAsset(profile: ProfileFile, typedName: string): string {
  const name = typedName.replaceAll('\\', '/');
  const path = join(profile.dir, name);
  if (isAbsolute(name) || pathInside(realpathSync(profile.dir), join(realpathSync(profile.dir), name)) === null) {
    throw new InputError(profile.path, `"${name}" is outside the profile's folder`, 'Copy the file into the folder.');
  }
  return path;
}
