import type { ColourLesson, Game, ProfileKeys, SessionKeys } from '../../../../src/kits/monitor/panel.ts';
import type { ProfileInfo, Session } from '../../model/types.ts';

export type { Game };

declare module '../../model/types.ts' {
  interface Api {
    learnColours: { input: ColourLesson; output: string[] };
  }
}

export const gamesOf = (session?: Session): Game[] => (session as SessionKeys | undefined)?.games ?? [];
export const keysOf = (info: ProfileInfo): ProfileKeys => info as unknown as ProfileKeys;
