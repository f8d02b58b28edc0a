import type { Kit } from '../kit.ts';

export const kit: Kit = {
  bot: async () => (await import('./bot/index.ts')).fishingBot,
  panel: async () => (await import('./panel.ts')).panel,
};
