// Looks out for a profile's pop-ups beside a bot that cannot be held up as a script is. The bot hears nothing of it.
import { z } from 'zod';
import type { BotAssets } from '../api/definition.ts';
import { type Finder, finderFor } from '../api/script/finder.ts';
import { describeSearch, Locator, type Search } from '../api/script/locators.ts';
import { CLEARING_MS, knownPopUps, type PopUp, popUpSchema, searchesOf, whyGiveUp } from '../api/script/pop-ups.ts';
import { whyNoTarget } from '../api/targets.ts';
import type { WordReader } from '../api/words.ts';
import type { Action } from '../core/actions.ts';
import { ALERT, type Bot, type Effect, type Observation, type Readings, type Transition } from '../core/bot.ts';
import type { Frame } from '../core/frame.ts';
import { centreOf, type Point, type Rect, wholeOf } from '../core/geometry.ts';
import type { Image } from '../core/image.ts';
import { type ColourGrid, colourGrid, gridDistance } from '../vision/colour/colour.ts';
import type { Profile } from './profile.ts';

/** The key that every profile may have, unless its bot has one of that name. */
export const POP_UP_KEYS = { popUps: z.array(popUpSchema).optional() };

export const listedPopUps = ({ definition, settings }: Profile): PopUp[] =>
  'popUps' in definition.settings ? [] : ((settings.popUps ?? []) as PopUp[]);

const KEY = '(pop-ups)';
const LOOK_EVERY_MS = 1000;
/** In levels. A pop-up that has gone by itself leaves its place more changed than this. */
const SAME_PICTURE = 8;

type Sighting = { index: number; region: Rect; grid: ColourGrid; x: number; y: number };

/** It captures the pop-ups' regions when `due`, reads them slowly, and checks a fresh frame before it clicks. */
interface Watch {
  phase: 'resting' | 'due' | 'reading' | 'checking';
  dueMs: number;
  sighting: Sighting | null;
  tries: number;
  /** Ids count down from -1, so that they are never the bot's. */
  clicks: number;
  isAnswered: boolean;
}

interface PopUpFinders {
  name: string;
  sign: Search;
  regions: Rect[];
  find: Finder;
  target: Finder | Point | null;
}

const DISMISSING = 'dismiss the pop-up with';

/** Whether a click was made for the bot, and not by it. */
export const isDismissal = ({ id, label }: Action): boolean => id < 0 && label.startsWith(DISMISSING);

const FIRST: Watch = { phase: 'due', dueMs: 0, sighting: null, tries: 0, clicks: 0, isAnswered: false };

/** Kept in the bot's own state where that is an object, since its panels read it by its keys. */
function joined(inner: unknown, watch: Watch): unknown {
  const isObject = typeof inner === 'object' && inner !== null && !Array.isArray(inner);
  return isObject ? { ...inner, [KEY]: watch } : { [KEY]: watch, [`${KEY} bot`]: inner };
}

function split(state: unknown): [inner: unknown, watch: Watch] {
  if (typeof state !== 'object' || state === null || !(KEY in state)) return [state, FIRST];
  const { [KEY]: watch, ...rest } = state as Record<string, unknown>;
  return [`${KEY} bot` in rest ? rest[`${KEY} bot`] : rest, watch as Watch];
}

async function sight(known: readonly PopUpFinders[], frame: Frame): Promise<Sighting | null> {
  for (const [index, { find, target }] of known.entries()) {
    const [sign] = await find(frame);
    const { value, region } = sign;
    const [button] = value !== null && typeof target === 'function' ? await target(frame) : [sign];
    if (button.value === null || whyNoTarget(button)) continue;
    const { x, y } = target && typeof target === 'object' ? target : centreOf(button.region);
    return { index, region, grid: colourGrid(frame.crop(region) as Image), x: Math.round(x), y: Math.round(y) };
  }
  return null;
}

function dismiss(
  watch: Watch,
  { index, x, y }: Sighting,
  ms: number,
  known: readonly PopUpFinders[],
): Transition<Watch> {
  const { name, sign } = known[index];
  const resting: Watch = { ...watch, phase: 'resting', dueMs: ms + CLEARING_MS, tries: watch.tries + 1 };
  // Where clicks go nowhere, as in a run that only watches, one is enough to show what would be done.
  if (watch.tries > 0 && !watch.isAnswered) return { state: resting, effects: [] };
  const reason = whyGiveUp(name, sign, watch.tries);
  if (reason) {
    const effects: Effect[] = [
      { kind: 'event', name: ALERT, value: reason },
      { kind: 'stop', reason, failed: true },
    ];
    return { state: { ...resting, dueMs: Number.MAX_SAFE_INTEGER }, effects };
  }
  const clicks = watch.clicks + 1;
  const label = `${DISMISSING} ${describeSearch(sign)}`;
  return {
    state: { ...resting, clicks },
    effects: [{ kind: 'click', id: -clicks, x, y, expiresMs: ms + 1000, label }],
  };
}

function stepWatch(watch: Watch, input: Observation, known: readonly PopUpFinders[]): Transition<Watch> {
  const become = (change: Partial<Watch>): Transition<Watch> => ({ state: { ...watch, ...change }, effects: [] });
  const { phase, sighting } = watch;
  if (input.kind === 'actionResult' && input.id < 0) return become({ isAnswered: input.status !== 'watched' });
  if (phase === 'resting') return become(input.ms >= watch.dueMs ? { phase: 'due' } : {});
  if (input.kind !== 'frame') return become({});
  const seen = input.readings[KEY]?.value;
  // The slow reader takes up this frame only if it has just finished with another.
  if (phase === 'due') return become(seen && input.slow ? { phase: 'reading' } : {});
  if (phase === 'checking' && sighting) {
    if (!seen) return become({});
    // A reload may have taken it off the list.
    const isThere = sighting.index < known.length && gridDistance(sighting.grid, String(seen)) <= SAME_PICTURE;
    return isThere ? dismiss(watch, sighting, input.ms, known) : become({ phase: 'due' });
  }
  if (!input.slow) return become({});
  const found = (input.slow.readings[KEY]?.detail ?? null) as Sighting | null;
  if (!found) return become({ phase: 'resting', dueMs: input.ms + LOOK_EVERY_MS, sighting: null, tries: 0 });
  return become({ phase: 'checking', sighting: found, tries: found.index === sighting?.index ? watch.tries : 0 });
}

/** The input as the bot would have had it with no pop-ups to mind. */
function forBot(input: Observation, bot: Bot): Observation {
  if (input.kind === 'actionResult' && input.id < 0) return { kind: 'tick', ms: input.ms };
  if (input.kind !== 'frame') return input;
  const without = ({ [KEY]: _, ...readings }: Readings): Readings => readings;
  const { slow, ...frame } = input;
  const own = slow && bot.seeSlowly && { slow: { ...slow, readings: without(slow.readings) } };
  return { ...frame, readings: without(input.readings), ...own };
}

export async function dismissingPopUps(bot: Bot, popUps: readonly PopUp[], assets: BotAssets): Promise<Bot> {
  const whole = wholeOf(bot.size);
  let reader: WordReader | undefined;
  const tools = { assets, words: (): WordReader => (reader ??= assets.words()) };
  const known: PopUpFinders[] = [];
  for (const popUp of knownPopUps(popUps)) {
    const { name, sign, target } = popUp;
    known.push({
      name,
      sign: sign.search,
      regions: searchesOf(popUp).map(({ region }) => region ?? whole),
      find: await finderFor(name, sign.search, bot.size, tools),
      target: target instanceof Locator ? await finderFor(`${name}.click`, target.search, bot.size, tools) : target,
    });
  }
  const all = known.flatMap(({ regions }) => regions);
  const searched = all.includes(whole) ? [whole] : all;
  const regionsOf = ({ phase, sighting }: Watch): Rect[] =>
    phase === 'due' ? searched : phase === 'checking' && sighting ? [sighting.region] : [];
  const onInner = <Result>(show?: (state: unknown) => Result): typeof show =>
    show && ((state) => show(split(state)[0]));

  return {
    ...bot,
    init: () => joined(bot.init(), FIRST),
    watch: (state) => [...bot.watch(split(state)[0]), ...regionsOf(split(state)[1])],
    pace: (state) => bot.pace(split(state)[0]),
    async see(given) {
      const [state, watch] = split(given.state);
      const readings = await bot.see({ ...given, state });
      const crops = regionsOf(watch).map((region) => given.frame.crop(region));
      if (!crops[0] || crops.includes(null)) return readings;
      const value = watch.phase === 'checking' ? colourGrid(crops[0]) : 'captured';
      return { ...readings, [KEY]: { value, region: whole, score: 1, hidden: true } };
    },
    async seeSlowly(given) {
      const [state, watch] = split(given.state);
      const readings = (await bot.seeSlowly?.({ ...given, state })) ?? {};
      const found = watch.phase === 'reading' ? await sight(known, given.frame) : null;
      return found
        ? { ...readings, [KEY]: { value: found.index, region: found.region, score: 1, detail: found as never } }
        : readings;
    },
    step(state, input) {
      const [inner, watch] = split(state);
      const [own, mine] = [bot.step(inner, forBot(input, bot)), stepWatch(watch, input, known)];
      return { state: joined(own.state, mine.state), effects: [...mine.effects, ...own.effects] };
    },
    status: onInner(bot.status),
    view: onInner(bot.view),
    metrics: onInner(bot.metrics),
  };
}
