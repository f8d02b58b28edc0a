import type { z } from 'zod';
import type { Bot, FieldKind, Pace } from '../../core/bot.ts';
import { type Size, wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { fitFrame } from '../../core/resample.ts';
import { type ActivityGrid, activityGrid } from '../../vision/motion/activity.ts';
import { type BotAssets, type BotDefinition, defineBot } from '../definition.ts';
import { LastAnswers } from '../last-answers.ts';
import type { WordReader } from '../words.ts';
import { ScriptCode } from './code.ts';
import { type CheckedScript, checkScript, type ScriptDefinition } from './definition.ts';
import { type Finder, finderFor } from './finder.ts';
import type { Locators } from './game.ts';
import { Locator, looksOf } from './locators.ts';
import { look, type Script } from './look.ts';
import { knownPopUps, type PopUp } from './pop-ups.ts';
import { leastScoreOf } from './senses.ts';
import { firstState, type ScriptState } from './state.ts';
import { step } from './step.ts';
import { isStillWithin } from './stillness.ts';
import { isBetweenTaps } from './tapping.ts';
import { newAgenda, restsUntil } from './tasks.ts';
import { progressOf, statusOf, viewOf } from './view.ts';

const INTERVAL_MS = 100;
/** Around a press it looks this often, to have a picture from just before it and one from just after. */
const [PRESSING_INTERVAL_MS, PRESSING_MS] = [15, 150];
/** And this often when a target has nearly kept still for long enough, so that the action is not a frame late. */
const AIMING_INTERVAL_MS = 25;
const STATE_BYTES = 5_000_000;

/** A profile's pop-ups become interrupts, so that the script waits while one is dismissed. */
function withPopUps(script: CheckedScript, popUps: readonly PopUp[]): CheckedScript {
  const [locators, interrupts] = [{ ...script.locators }, { ...script.interrupts }];
  for (const { name, sign, target } of knownPopUps(popUps)) {
    locators[name] = sign;
    if (target instanceof Locator) locators[`${name}.click`] = target;
    interrupts[name] = (game) => game.click(target instanceof Locator ? `${name}.click` : (target ?? name));
  }
  return { ...script, locators, interrupts };
}

function paceOf(state: ScriptState, { schedules }: Script): Pace {
  const { sent, unconfirmed, ms } = state;
  if ((sent?.press && ms < sent.ms + PRESSING_MS) || unconfirmed?.after === null || isBetweenTaps(state))
    return { intervalMs: PRESSING_INTERVAL_MS, slowestMs: PRESSING_INTERVAL_MS };
  return {
    intervalMs: isStillWithin(state, INTERVAL_MS) ? AIMING_INTERVAL_MS : INTERVAL_MS,
    // Taps go on until a frame shows that they must stop.
    slowestMs: state.tapping ? INTERVAL_MS : 2 * INTERVAL_MS,
    restsUntilMs: restsUntil(state, schedules),
  };
}

/** So that no run of the code can leave a change for the next. */
function frozen<Given>(value: Given): Given {
  if (typeof value === 'object' && value !== null) for (const inner of Object.values(value)) frozen(inner);
  return Object.freeze(value);
}

async function createBot(given: CheckedScript, settings: { size: Size }, assets: BotAssets): Promise<Bot<ScriptState>> {
  const { locators, interrupts, screens, tasks, reloads, events, timeoutMs, play } = given;
  const [{ size }, taskNames] = [settings, Object.keys(tasks)];
  const schedules = Object.fromEntries(taskNames.map((name) => [name, tasks[name].schedule]));
  const names = Object.keys(locators);
  const searches = Object.fromEntries(names.map((name) => [name, locators[name].search]));
  const script: Script = { size, searches, interrupts: Object.keys(interrupts), timeoutMs, screens, schedules };
  let reader: WordReader | undefined;
  const words = (): WordReader => (reader ??= assets.words());
  const finders: Record<string, Finder> = {};
  for (const name of names) finders[name] = await finderFor(name, searches[name], size, { assets, words });
  const grids = new LastAnswers<ActivityGrid>(assets.reuseAnswers ?? true);
  const gridOf = (image: Image): ActivityGrid => grids.of('', image, () => activityGrid(image));
  const rules = { names, size, timeoutMs, screens, settings: frozen(structuredClone(settings)) };
  const code = new ScriptCode({ ...rules, play, tasks, interrupts, placeOf: assets.placeOf });
  const initAt = (epochMs: number, firstTask?: string): ScriptState =>
    firstState(play ? null : newAgenda(taskNames, reloads, firstTask), epochMs);
  const kindOf = (name: string): FieldKind =>
    looksOf(searches[name]).every(({ kind }) => kind === 'number' || kind === 'bar') ? 'number' : 'class';
  const whole = [wholeOf(size)];
  return {
    size,
    fields: Object.fromEntries([
      ...events.map((name) => [name, 'event']),
      ...names.map((name) => [name, kindOf(name)]),
    ]),
    init: () => initAt(0),
    watch: () => whole,
    pace: (state) => paceOf(state, script),
    see: (sight) => look(sight, script, { finders, words, gridOf }),
    seeField: async (name, frame) => (await finders[name](fitFrame(frame, size)))[0],
    step: (state, input) => step(state, script, input),
    resume: (state) => code.resume(state),
    status: (state) => statusOf(state, script, code),
    view: (state) => viewOf(state, script, code),
    script: {
      searches,
      interrupts: script.interrupts,
      leastScores: Object.fromEntries(names.map((name) => [name, leastScoreOf(searches[name])])),
      tasks: taskNames.map((name) => ({ name, acts: tasks[name].acts })),
      progress: (state) => progressOf(state, script, code),
      memory: ({ memory }) => memory,
      initAt,
    },
  };
}

/** Makes an ordinary bot of an async function. */
export function defineScript<
  Known extends Locators = Record<never, Locator>,
  Shape extends z.ZodRawShape = Record<never, z.ZodType>,
  Screen extends string = string,
>(definition: ScriptDefinition<Known, Shape, Screen>): BotDefinition {
  const script = checkScript(definition as unknown as ScriptDefinition<Locators>);
  const { settings: shape = {}, policyKeys = [] } = definition;
  const looks = Object.entries(script.locators).map(([name, { search }]) =>
    looksOf(search).map((look) => ({ ...look, name })),
  );
  // A locator with several boxes is taught from its first.
  const boxes = looks.map(([first]) => first);
  return defineBot({
    name: definition.name as string,
    stateVersion: 2,
    settings: shape,
    policyKeys,
    dismissesPopUps: true,
    needsWholeFrames: true,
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
    create(settings, assets) {
      // The other keys, such as the page's, are outside the pass, so the script may not go by them.
      const own = Object.entries(settings).filter(([key]) => Object.hasOwn(shape, key));
      const popUps = (settings as { popUps?: PopUp[] }).popUps ?? [];
      return createBot(withPopUps(script, popUps), { ...Object.fromEntries(own), size: settings.size }, assets);
    },
  }) as BotDefinition;
}
