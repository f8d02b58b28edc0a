import { knownPopUps, searchesOf } from '../api/script/pop-ups.ts';
import { InputError } from '../core/errors.ts';
import type { Rect } from '../core/geometry.ts';
import { listedPopUps } from './pop-ups.ts';
import type { Profile } from './profile.ts';

function refuse(cause: string, cure: string): never {
  throw new InputError('--regions-only', cause, cure);
}

/** What `--regions-only` must keep, for the bot to play on that footage as it does on the whole. */
export function regionsToKeep(profile: Profile | null): Rect[] {
  if (profile?.definition.needsWholeFrames)
    refuse('this bot looks at whole frames, as every script does', 'Leave the flag out.');
  const own = profile?.definition.regions(profile.settings) ?? [];
  if (!profile || own.length === 0)
    refuse('there are no regions to keep', 'Add --profile with a profile that has them.');
  const searched = knownPopUps(listedPopUps(profile)).flatMap((popUp) =>
    searchesOf(popUp).map(
      ({ region }) =>
        region ?? refuse(`${popUp.name} is looked for in the whole frame`, 'Give it a region, or leave the flag out.'),
    ),
  );
  return [...own, ...searched];
}
