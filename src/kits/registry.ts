import type { Kit } from './kit.ts';

/** The only place that names the bundled bots. Each entry point hands it to `useKits`. */
export const KITS: Record<string, () => Promise<{ kit: Kit }>> = {
  tables: () => import('./tables/index.ts'),
  monitor: () => import('./monitor/index.ts'),
  fishing: () => import('./fishing/index.ts'),
};
