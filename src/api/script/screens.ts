// A game's screens as a map, and which of them is showing.
import { suggest } from '../../files/suggest.ts';
import type { ScriptState } from './state.ts';
import { isStill } from './stillness.ts';

/** A locator to click, or a function of the game. */
export type Way = string | ((game: never) => unknown);

export interface Screen {
  sign: string;
  to?: Record<string, Way | undefined>;
  start?: boolean;
}

export class ScreenMap {
  readonly names: string[];
  readonly signs: string[];
  /** The screens that only a load of the page leads to. */
  readonly titles: string[];
  /** The way out of a screen that is not on the map. */
  readonly back: Way | undefined;
  readonly #screens: Record<string, Screen>;

  /** Refuses a map that names what does not exist, or has a screen that cannot be reached. */
  constructor(screens: Record<string, Screen>, back: Way | undefined, locators: string[]) {
    this.#screens = screens;
    this.back = back;
    this.names = Object.keys(screens);
    this.signs = this.names.map((name) => screens[name]?.sign);
    const checkLocator = (what: string, name: unknown): void => {
      if (!locators.includes(name as string))
        throw new RangeError(
          `${what} must name a locator, and is ${JSON.stringify(name)}. ${suggest(String(name), locators)}`,
        );
    };
    if (back !== undefined && typeof back !== 'function') checkLocator('back', back);
    for (const [at, name] of this.names.entries()) {
      checkLocator(`the sign of the screen ${name}`, this.signs[at]);
      const twin = this.names[this.signs.indexOf(this.signs[at])];
      if (twin !== name) throw new RangeError(`the screens ${twin} and ${name} have the same sign. Give each its own.`);
      for (const [next, way] of this.#waysFrom(name)) {
        if (!this.names.includes(next))
          throw new RangeError(`the screen ${name} leads to ${next}, which is no screen. ${suggest(next, this.names)}`);
        if (typeof way !== 'function') checkLocator(`the way from ${name} to ${next}`, way);
      }
    }
    const starts = this.names.filter((name, at) => at === 0 || screens[name].start);
    const lost = this.names.find((name) => !starts.some((start) => start === name || this.firstWay(start, name)));
    if (lost !== undefined)
      throw new RangeError(
        `the screen ${lost} is unreachable from ${starts.join(' or ')}. Add it to the \`to\` of a screen that leads there, or give it start: true if the game can begin there.`,
      );
    const ledTo = this.names.flatMap((name) => this.#waysFrom(name).map(([next]) => next));
    this.titles = starts.filter((name) => !ledTo.includes(name) && this.#waysFrom(name).length > 0);
  }

  /** The first step of the shortest way, with the screen that it leads to. */
  firstWay(from: string, to: string): [screen: string, way: Way] | undefined {
    const reached = new Map<string, [string, Way] | undefined>([[from, undefined]]);
    for (const [screen, first] of reached)
      for (const step of this.#waysFrom(screen)) if (!reached.has(step[0])) reached.set(step[0], first ?? step);
    return reached.get(to);
  }

  #waysFrom(name: string): [string, Way][] {
    return Object.entries(this.#screens[name].to ?? {}) as [string, Way][];
  }
}

/** A sign that is dimmed lies behind something. One that is a whole label counts before one that is part of a longer one. */
function showing(seen: ScriptState['seen'], { names, signs }: ScreenMap): number[] {
  const clear = [...names.keys()].filter((at) => {
    const { found, objections } = seen[signs[at]] ?? {};
    return found && objections?.faintness !== 'dimmed' && objections?.faintness !== 'covered';
  });
  const whole = clear.filter((at) => !seen[signs[at]].objections?.isPart);
  return whole.length > 0 ? whole : clear;
}

/** The screen whose sign alone shows, and has come to rest. */
export function screenIn({ seen }: ScriptState, screens: ScreenMap, ms: number): string | null {
  const [at, other] = showing(seen, screens);
  return at !== undefined && other === undefined && isStill(seen[screens.signs[at]], ms) ? screens.names[at] : null;
}

export function whyNoScreen(seen: ScriptState['seen'], screens: ScreenMap): string {
  const names = showing(seen, screens).map((at) => screens.names[at]);
  if (names.length > 1) return `the signs of ${names.join(' and ')} show together. Narrow them with .in()`;
  return names.length === 1 ? `${names[0]} is showing` : `none of ${screens.names.join(', ')} is showing`;
}
