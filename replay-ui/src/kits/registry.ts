import type { Session } from '../model/types.ts';
import type { KitPanels } from './kit.ts';

/** Each folder here is named for its bot. */
const KITS = import.meta.glob<KitPanels>('./*/index.tsx', { eager: true, import: 'panels' });

/** `bot` is as a profile names it, so a user's module has none. */
export function panelsOf(bot: string | undefined): Partial<KitPanels> {
  return KITS[`./${bot}/index.tsx`] ?? {};
}

export function panelsOfSession(session: Session): Partial<KitPanels> {
  return session.config
    ? panelsOf(session.config.settings.bot)
    : (Object.values(KITS).find(({ isIn }) => isIn?.(session)) ?? {});
}
