import { InputError } from '../../core/errors.ts';
import { wholeOf } from '../../core/geometry.ts';
import { loadProfile } from '../../host/load-bot.ts';
import { type Operator, openStage, type StageFlags } from '../../live/run/open-stage.ts';
import { hasProfile } from '../../profile/profile.ts';
import type { Still } from './still.ts';

export async function stillOfPage(profileDir: string, flags: StageFlags, operator: Operator): Promise<Still> {
  const profile = hasProfile(profileDir) ? await loadProfile(profileDir) : null;
  if (!flags.url && !flags.cdp && !profile?.settings.page.url) {
    const nextStep = 'Give an image or a recording with --from, or the page with --url.';
    throw new InputError('--from', 'there is nothing to capture from', nextStep);
  }
  const stage = await openStage(flags, profile, operator);
  try {
    const { frame } = await stage.capture((size) => [wholeOf(size)]);
    return { where: 'The page', frame, footage: [] };
  } finally {
    await stage.close();
  }
}
