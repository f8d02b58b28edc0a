// What `defineScript` is given, and the checks that it must pass at load.
import type { z } from 'zod';
import { suggest } from '../../files/suggest.ts';
import type { Settings } from '../definition.ts';
import type { Game, Handler, Locators, NameIn } from './game.ts';
import { Locator } from './locators.ts';
import { type Schedule, scheduleOf } from './schedule.ts';
import { type Screen, ScreenMap } from './screens.ts';

export const USUAL_TIMEOUT_MS = 30_000;

type Code<Known extends Locators, Shape extends z.ZodRawShape, Name extends string> = (
  game: Game<NoInfer<Known>, Settings<NoInfer<Shape>>, NoInfer<Name>>,
) => unknown;

export interface ScriptDefinition<
  Known extends Locators,
  Shape extends z.ZodRawShape = Record<never, z.ZodType>,
  Name extends string = string,
> {
  name?: string;
  /** The keys that the script adds to `profile.json`. */
  settings?: Shape;
  /** Those of them that say what to do and not how to see. Changing them keeps the pass. */
  policyKeys?: string[];
  locators?: Known;
  /** A handler for each locator that shows a pop-up. The script goes on where it was once the pop-up has gone. */
  interrupts?: { [Sign in keyof NoInfer<Known>]?: Code<Known, Shape, Name> };
  /** For `game.goTo`. Each must be reachable from the first, or from one with `start`. */
  screens?: {
    [One in Name]: {
      sign: NameIn<NoInfer<Known>>;
      /** For each neighbour, the locator to click or a function. */
      to?: { [Next in NoInfer<Name>]?: NameIn<NoInfer<Known>> | Code<Known, Shape, Name> };
      start?: boolean;
    };
  };
  /** How `game.goTo` leaves a screen that it does not know. */
  back?: NameIn<NoInfer<Known>> | Code<Known, Shape, Name>;
  /** In place of `play`. */
  tasks?: Record<
    string,
    {
      /** The time from the end of one run to the next, such as `30m`. */
      every?: string;
      /** A local time of day, such as `04:00`. */
      at?: string;
      /** False for a task that only looks. It may `goTo` a screen but send no other input, and needs no play. */
      acts?: boolean;
      run: Code<Known, Shape, Name>;
    }
  >;
  /** False keeps a task that fails from reloading the page, for a game that would lose its progress. */
  reloads?: boolean;
  /** The names given to `emit` that labels may score. */
  events?: string[];
  /** For every wait that gives none. The default is 30 s. */
  timeoutMs?: number;
  play?: Code<Known, Shape, Name>;
}

export interface CheckedScript {
  locators: Locators;
  interrupts: Record<string, Handler>;
  screens: ScreenMap;
  tasks: Record<string, { schedule: Schedule; acts: boolean; run: Handler }>;
  reloads: boolean;
  events: string[];
  timeoutMs: number;
  play?: Handler;
}

function checkedTasks({ tasks = {} }: ScriptDefinition<Locators>): CheckedScript['tasks'] {
  const checked = Object.entries(tasks).map(([name, task]) => {
    if (typeof task?.run !== 'function') throw new TypeError(`the task ${name} needs \`async run(game) { ... }\`.`);
    const run: Handler = (game) => task.run(game as never);
    return [name, { schedule: scheduleOf(name, task), acts: task.acts !== false, run }];
  });
  return Object.fromEntries(checked);
}

export function checkScript(given: ScriptDefinition<Locators>): CheckedScript {
  const { locators = {}, screens = {}, back, reloads = true, events = [], timeoutMs = USUAL_TIMEOUT_MS, play } = given;
  const [interrupts, tasks] = [(given.interrupts ?? {}) as Record<string, Handler>, checkedTasks(given)];
  const hasTasks = Object.keys(tasks).length > 0;
  if (hasTasks && play) throw new TypeError('a script has either `play` or `tasks`. Make a task of `play`.');
  if (!hasTasks && typeof play !== 'function')
    throw new TypeError('a script needs `async play(game) { ... }`, or `tasks`.');
  for (const [name, locator] of Object.entries(locators)) {
    if (!(locator instanceof Locator))
      throw new TypeError(
        `the locator ${name} is not one. Make it with text, picture, number, colour, taught, bar, grid or rows.`,
      );
    if (/^(\(|action\.)/.test(name)) throw new RangeError(`a locator cannot be called "${name}".`);
  }
  for (const [name, handler] of Object.entries(interrupts)) {
    if (!Object.hasOwn(locators, name))
      throw new RangeError(
        `the interrupt ${name} has no locator of that name. ${suggest(name, Object.keys(locators))}`,
      );
    if (typeof handler !== 'function') throw new TypeError(`the interrupt ${name} needs a function: (game) => ...`);
  }
  return {
    locators,
    interrupts,
    screens: new ScreenMap(screens as Record<string, Screen>, back, Object.keys(locators)),
    tasks,
    reloads,
    events,
    timeoutMs,
    play: play && ((game) => play.call(given, game as never)),
  };
}
