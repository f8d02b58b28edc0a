import type { ColourLesson, Game, ProfileKeys, SessionKeys } from '../../../../src/kits/monitor/panel.ts';
import type { ProfileInfo } from '../../model/types.ts';

export type { Game, SessionKeys };

declare module '../../model/types.ts' {
  interface Api {
    learnColours: { input: ColourLesson; output: { warnings: string[]; change: string } };
  }
}

export const keysOf = (info: ProfileInfo): ProfileKeys => info as unknown as ProfileKeys;
