import { loadProfile } from '../host/load-bot.ts';
import { editProfile } from '../profile/edit.ts';
import { PROFILE_VERSION } from '../profile/profile.ts';

/** Returns whether there was anything to do. */
export async function upgradeProfile(dir: string): Promise<boolean> {
  const { file, settings } = await loadProfile(dir);
  if (settings.version === PROFILE_VERSION) return false;
  editProfile(file.path, [{ keys: ['version'], value: PROFILE_VERSION }]);
  return true;
}
