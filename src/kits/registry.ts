import type { Kit, Panel } from './kit.ts';

/** The only place that names the bundled bots. */
export const KITS: Record<string, () => Promise<{ kit: Kit }>> = {
  tables: () => import('./tables/index.ts'),
  monitor: () => import('./monitor/index.ts'),
  fishing: () => import('./fishing/index.ts'),
};

/** `bot` is as a profile names it, so a user's module is never taken for a kit, whatever it calls itself. */
export async function loadKit(bot: string): Promise<Kit | undefined> {
  return Object.hasOwn(KITS, bot) ? (await KITS[bot]()).kit : undefined;
}

export function loadKits(): Promise<Kit[]> {
  return Promise.all(Object.values(KITS).map(async (load) => (await load()).kit));
}

export async function loadPanels(): Promise<Panel[]> {
  return Promise.all((await loadKits()).flatMap((kit) => kit.panel?.() ?? []));
}

/** What all the kits add to one of the UI's answers. */
export async function panelKeys(keysOf: (panel: Panel) => object | undefined): Promise<object> {
  return Object.assign({}, ...(await loadPanels()).map(keysOf));
}
