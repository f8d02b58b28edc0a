import { loadBot } from '../../host/load-bot.ts';
import type { LoadedBot } from '../../host/profile.ts';
import { profileStamp } from './profile-stamp.ts';

let known: { stamp: string; loaded: Promise<LoadedBot> } | undefined;

/** A profile's bot for what it declares, and not to run. It is loaded again only when its files have changed. */
export function botAt(profile: string): Promise<LoadedBot> {
  const stamp = profileStamp(profile);
  if (known?.stamp !== stamp)
    known = { stamp, loaded: loadBot(profile).then((loaded) => loaded.close().then(() => loaded)) };
  return known.loaded;
}
