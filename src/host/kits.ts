import type { BotDefinition } from '../api/definition.ts';

/** A bundled bot. A folder that lets a kit add more extends this with an optional part of its own. */
export interface BotKit {
  bot(): Promise<BotDefinition>;
}

/** By the name that a profile gives as its `bot`. Each is loaded when it is wanted. */
export type KitRegistry = Record<string, () => Promise<{ kit: BotKit }>>;

let handedIn: KitRegistry | undefined;

/** Each entry point calls this first, so that no folder below it imports a kit. */
export function useKits(registry: KitRegistry): void {
  handedIn = registry;
}

function registry(): KitRegistry {
  if (!handedIn) throw new Error("This process's entry point has not called useKits.");
  return handedIn;
}

export const kitNames = (): string[] => Object.keys(registry());

export async function loadKit(name: string): Promise<BotKit | undefined> {
  return kitNames().includes(name) ? (await registry()[name]()).kit : undefined;
}

export function loadKits(): Promise<BotKit[]> {
  return Promise.all(Object.values(registry()).map(async (load) => (await load()).kit));
}
