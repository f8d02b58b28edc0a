import type { Bot, FieldKind } from '../../core/bot.ts';
import { type Size, wholeOf } from '../../core/geometry.ts';
import { fitFrame } from '../../core/resample.ts';
import { suggest } from '../../files/suggest.ts';
import { type BotAssets, type BotDefinition, defineBot } from '../definition.ts';
import type { WordReader } from '../words.ts';
import { type Handler, ScriptCode } from './code.ts';
import { type Finder, finderFor } from './finder.ts';
import type { Game, Locators } from './game.ts';
import { Locator, looksOf } from './locators.ts';
import { look, type Script } from './look.ts';
import { knownPopUps, type PopUp } from './pop-ups.ts';
import { leastScoreOf } from './senses.ts';
import { isStillWithin } from './sightings.ts';
import { firstState, type ScriptState } from './state.ts';
import { step } from './step.ts';
import { progressOf, viewOf } from './view.ts';

const USUAL_TIMEOUT_MS = 30_000;
const INTERVAL_MS = 100;
/** Around a press it looks this often, to have a picture from just before it and one from just after. */
const [PRESSING_INTERVAL_MS, PRESSING_MS] = [15, 150];
/** And this often when a target has nearly kept still for long enough, so that the action is not a frame late. */
const AIMING_INTERVAL_MS = 25;
const STATE_BYTES = 5_000_000;

export interface ScriptDefinition<Known extends Locators> {
  name?: string;
  locators?: Known;
  /** A handler for each locator that shows a pop-up. The script goes on where it was once the pop-up has gone. */
  interrupts?: { [Name in keyof NoInfer<Known>]?: (game: Game<NoInfer<Known>>) => unknown };
  /** The names given to `emit` that labels may score. */
  events?: string[];
  /** For every wait that gives none. The default is 30 s. */
  timeoutMs?: number;
  play(game: Game<NoInfer<Known>>): unknown;
}

type Complete = Required<Omit<ScriptDefinition<Locators>, 'name' | 'interrupts'>> & {
  interrupts: Record<string, Handler>;
};

function checked(given: ScriptDefinition<Locators>): Complete {
  const { locators = {}, events = [], timeoutMs = USUAL_TIMEOUT_MS, play } = given;
  const interrupts = (given.interrupts ?? {}) as Record<string, Handler>;
  if (typeof play !== 'function') throw new TypeError('a script needs `async play(game) { ... }`.');
  for (const [name, locator] of Object.entries(locators)) {
    if (!(locator instanceof Locator))
      throw new TypeError(`the locator ${name} is not one. Make it with text, picture, number, colour or taught.`);
    if (/^(\(|action\.)/.test(name)) throw new RangeError(`a locator cannot be called "${name}".`);
  }
  for (const [name, handler] of Object.entries(interrupts)) {
    if (!Object.hasOwn(locators, name))
      throw new RangeError(
        `the interrupt ${name} has no locator of that name. ${suggest(name, Object.keys(locators))}`,
      );
    if (typeof handler !== 'function') throw new TypeError(`the interrupt ${name} needs a function: (game) => ...`);
  }
  return { locators, interrupts, events, timeoutMs, play: (game) => play.call(given, game) };
}

/** A profile's pop-ups become interrupts, so that the script waits while one is dismissed. */
function withPopUps(script: Complete, popUps: readonly PopUp[]): Complete {
  const [locators, interrupts] = [{ ...script.locators }, { ...script.interrupts }];
  for (const { name, sign, target } of knownPopUps(popUps)) {
    locators[name] = sign;
    if (target instanceof Locator) locators[`${name}.click`] = target;
    interrupts[name] = (game) => game.click(target instanceof Locator ? `${name}.click` : (target ?? name));
  }
  return { ...script, locators, interrupts };
}

async function createBot(given: Complete, size: Size, assets: BotAssets): Promise<Bot<ScriptState>> {
  const { locators, interrupts, events, timeoutMs, play } = given;
  const names = Object.keys(locators);
  const searches = Object.fromEntries(names.map((name) => [name, locators[name].search]));
  const script: Script = { size, searches, interrupts: Object.keys(interrupts), timeoutMs };
  let reader: WordReader | undefined;
  const words = (): WordReader => (reader ??= assets.words());
  const finders: Record<string, Finder> = {};
  for (const name of names) finders[name] = await finderFor(name, searches[name], size, { assets, words });
  const code = new ScriptCode({ play, interrupts, names, size, timeoutMs, placeOf: assets.placeOf });
  const kindOf = (name: string): FieldKind =>
    looksOf(searches[name]).every(({ kind }) => kind === 'number') ? 'number' : 'class';
  const whole = [wholeOf(size)];
  return {
    size,
    fields: Object.fromEntries([
      ...events.map((name) => [name, 'event']),
      ...names.map((name) => [name, kindOf(name)]),
    ]),
    init: firstState,
    watch: () => whole,
    pace(state) {
      const { sent, unconfirmed, ms } = state;
      if ((sent?.press && ms < sent.ms + PRESSING_MS) || unconfirmed?.after === null)
        return { intervalMs: PRESSING_INTERVAL_MS, slowestMs: PRESSING_INTERVAL_MS };
      return {
        intervalMs: isStillWithin(state, INTERVAL_MS) ? AIMING_INTERVAL_MS : INTERVAL_MS,
        slowestMs: 2 * INTERVAL_MS,
      };
    },
    see: (sight) => look(sight, script, finders, words),
    seeField: async (name, frame) => (await finders[name](fitFrame(frame, size)))[0],
    step: (state, input) => step(state, script, input),
    resume: (state) => code.resume(state),
    status(state) {
      const { facts, reason } = viewOf(state, script, code);
      return [[facts.line, reason].filter(Boolean).join('  ')];
    },
    view: (state) => ({ parts: [viewOf(state, script, code)] }),
    script: {
      interrupts: script.interrupts,
      leastScores: Object.fromEntries(names.map((name) => [name, leastScoreOf(searches[name])])),
      progress: (state) => progressOf(state, script, code),
    },
  };
}

/** Makes an ordinary bot of an async function. */
export function defineScript<Known extends Locators = Record<never, Locator>>(
  definition: ScriptDefinition<Known>,
): BotDefinition {
  const script = checked(definition as ScriptDefinition<Locators>);
  const looks = Object.entries(script.locators).map(([name, { search }]) =>
    looksOf(search).map((look) => ({ ...look, name })),
  );
  // A locator with several boxes is taught from its first.
  const boxes = looks.map(([first]) => first);
  return defineBot({
    name: definition.name as string,
    stateVersion: 2,
    dismissesPopUps: true,
    limits: { stateBytes: STATE_BYTES },
    decidesBy: () => [],
    regions: () => looks.flat().flatMap(({ region }) => region ?? []),
    numberFields: () =>
      boxes.flatMap(({ name, region, ...box }) =>
        box.kind === 'number' && box.isBox && region
          ? { name, group: name, ...box.options, region, countdown: false }
          : [],
      ),
    classFields: () =>
      boxes.flatMap(({ name, region, ...box }) =>
        box.kind === 'taught' && region ? { name, group: box.group, region } : [],
      ),
    create: (settings, assets) =>
      createBot(withPopUps(script, (settings as { popUps?: PopUp[] }).popUps ?? []), settings.size, assets),
  }) as BotDefinition;
}
