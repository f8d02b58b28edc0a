import { loadProfile } from '../../host/load-bot.ts';
import { loadKit, loadKits } from '../../kits/registry.ts';
import { hasProfile, readProfile } from '../../profile/profile.ts';
import { PlainShelf } from './plain-shelf.ts';
import type { Shelf } from './shelf.ts';

/** A folder with no profile goes to the kit that can make one from pictures. */
export async function openShelf(dir: string): Promise<Shelf> {
  const kit = hasProfile(dir) ? await loadKit(readProfile(dir).bot) : (await loadKits()).find(({ shelf }) => shelf);
  return kit?.shelf?.(dir) ?? new PlainShelf(await loadProfile(dir));
}
