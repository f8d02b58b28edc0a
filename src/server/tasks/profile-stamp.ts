import { join } from 'node:path';
import { fileStamp, stampOf } from '../../files/stamps.ts';
import { MODULE_NAME } from '../../host/user-bot.ts';
import { UserModule } from '../../host/user-module.ts';
import { profileAsset, readProfile } from '../../profile/profile.ts';
import { unlessDamaged } from '../workspace.ts';

const known = new Map<string, { stamp: string; files: string[] }>();

/** A profile's module and all that it imports. Empty for a bundled bot, and null while it does not compile. */
export function moduleFiles(profile: string): string[] | null {
  return unlessDamaged(() => {
    const file = readProfile(profile);
    if (!MODULE_NAME.test(file.bot)) return [];
    const main = profileAsset(file, file.bot);
    return new UserModule(main).sources.map((source) => join(main, '..', source));
  });
}

/** Changes whenever a file of the profile does, or one that its module imports from elsewhere. */
export function profileStamp(profile: string): string {
  const stampWith = (files: string[]): string => [stampOf(profile), ...files.map(fileStamp)].join('\n');
  const last = known.get(profile);
  if (last && stampWith(last.files) === last.stamp) return last.stamp;
  const files = moduleFiles(profile) ?? last?.files ?? [];
  const stamp = stampWith(files);
  known.set(profile, { stamp, files });
  return stamp;
}
