import type { Button, Modifier } from '../../core/actions.ts';
import type { BotEvent, Json, Value } from '../../core/bot.ts';
import { formatSize, type Point, type Rect, type Size } from '../../core/geometry.ts';
import { keyProblem, suggest } from '../../files/suggest.ts';
import { goTo } from './go-to.ts';
import type { Locator, Readable } from './locators.ts';
import { type Cell, cellsOf, type Row } from './parts.ts';
import type { Recall } from './recall.ts';
import type { ScreenMap, Way } from './screens.ts';
import { Secret } from './secret.ts';
import type { Found, Match, Place, TapOrder, Want } from './state.ts';
import type { Act } from './wants.ts';

const KEY_HOLD_MS = 80;
const STILL_MS = 500;
const MOST_SCROLLS = 40;
const [TAPS_A_SECOND, MOST_TAPS_A_SECOND] = [20, 100];

export type Locators = Record<string, Locator<Readable>>;
export type NameIn<Known> = keyof Known & string;
type ReadOf<One> = One extends Locator<infer Read> ? Read : never;
/** A locator's name, or a point. */
export type Target<Known> = NameIn<Known> | Point;

export interface Timeout {
  /** `Infinity` waits for ever. */
  timeoutMs?: number;
}

export interface PressOptions extends Timeout {
  holdMs?: number;
  modifiers?: Modifier[];
}

export interface PointerOptions extends PressOptions {
  button?: Button;
  /** The press makes its target go at once. So one that a pop-up may have taken is sent again, if the target has stayed. */
  goesAway?: boolean;
}

export interface ClickOptions extends PointerOptions {
  /** 2 is a double click. */
  count?: number;
}

export interface DragOptions extends PointerOptions {
  durationMs?: number;
}

export interface ScrollOptions extends Timeout {
  dy?: number;
  dx?: number;
  modifiers?: Modifier[];
}

export interface TapOptions<Name extends string = string> extends Timeout {
  times?: number;
  /** Stops once this locator is there. */
  until?: Name;
  /** The default is 20. */
  perSecond?: number;
}

/** JSON that is kept between runs. */
export interface Memory {
  // biome-ignore lint/suspicious/noExplicitAny: as for JSON.parse, only the script knows what it stored.
  get<Kept = any>(key: string): Kept | undefined;
  /** `undefined` forgets the key. */
  set(key: string, value: unknown): void;
}

/** All that a script may wait for. An action waits until its target is there and still. */
export interface Game<Known extends Locators = Locators, Options = unknown, Screen extends string = string> {
  /** The script's own keys of `profile.json`. */
  readonly settings: Options;
  readonly memory: Memory;
  /** Finds which screen shows, and takes the shortest way to this one. */
  goTo(screen: Screen): Promise<void>;
  click(target: Target<Known>, options?: ClickOptions): Promise<void>;
  /** Rapid clicks. They go on while the script waits for something else, and stop for a pop-up. */
  tap(target: Target<Known>, options: TapOptions<NameIn<Known>>): Promise<void>;
  drag(from: Target<Known>, to: Target<Known>, options?: DragOptions): Promise<void>;
  scroll(target: Target<Known>, by: ScrollOptions, options?: Timeout): Promise<void>;
  /** Scrolls at `target` until `name` is in view. */
  scrollUntil(name: NameIn<Known>, target: Target<Known>, by: ScrollOptions): Promise<void>;
  move(target: Target<Known>, options?: Timeout): Promise<void>;
  type(text: string | Secret, options?: Timeout): Promise<void>;
  press(key: string, options?: PressOptions): Promise<void>;
  keyDown(key: string): Promise<void>;
  keyUp(key: string): Promise<void>;
  waitFor<Name extends NameIn<Known>>(name: Name, options?: Timeout): Promise<Found<ReadOf<Known[Name]>>>;
  /** The name of the first of these to be there. */
  waitForFirst<Name extends NameIn<Known>>(names: readonly Name[], options?: Timeout): Promise<Name>;
  waitForGone(name: NameIn<Known>, options?: Timeout): Promise<void>;
  waitForStill(options?: Timeout & { forMs?: number; region?: Rect }): Promise<void>;
  sleep(ms: number): Promise<void>;
  /** Whether it is in the next frame. */
  sees(name: NameIn<Known>, options?: Timeout): Promise<boolean>;
  /** Whether it is in the next frame, and looks neither disabled nor dimmed. */
  isEnabled(name: NameIn<Known>, options?: Timeout): Promise<boolean>;
  /** Its matches in the next frame, in reading order. */
  all<Name extends NameIn<Known>>(name: Name, options?: Timeout): Promise<Found<ReadOf<Known[Name]>>[]>;
  /** Its value, once that has stopped changing. */
  read<Name extends NameIn<Known>>(name: Name, options?: Timeout): Promise<ReadOf<Known[Name]>>;
  emit(name: string, value?: Value | null): void;
  /** Prints a line once, however often the code is run again. */
  log(...message: unknown[]): void;
  /** The journalled time, in milliseconds since 1970. */
  now(): number;
  /** An endless loop whose cost stays flat. Each round gets the JSON that the last returned, and may remember nothing else. */
  forever<Kept>(round: (kept: Kept) => Promise<Kept>, first: Kept): Promise<never>;
  forever(round: () => Promise<unknown>): Promise<never>;
  /** Ends the run, as when `play` returns. */
  stop(reason?: string): Promise<never>;
}

export type Handler = (game: Game) => unknown;

/** A line of the script, for a method that is made of several waits. */
export interface Line extends Pick<Runner, 'ask'> {
  /** Makes an error name that line. */
  blame(error: Error): Error;
}

/** What a `Game` stands on. */
export interface Runner {
  readonly recall: Recall;
  ask(want: Want, timeoutMs: number): Promise<unknown>;
  emit(event: BotEvent): void;
  forever(round: (kept: never) => Promise<unknown>, first?: Json): Promise<never>;
  stop(reason: string): Promise<never>;
  /** Makes the script's present line that of every wait which `work` begins. */
  here<Result>(work: (line: Line) => Result): Result;
}

export interface Rules {
  names: string[];
  size: Size;
  timeoutMs: number;
  settings: unknown;
  screens: ScreenMap;
}

function lengthOf(what: string, ms: unknown): number {
  if (typeof ms === 'number' && ms >= 0) return ms;
  throw new RangeError(`${what} must be a number of milliseconds, not ${JSON.stringify(ms)}.`);
}

function checkedKey(key: string): string {
  const problem = keyProblem(String(key));
  if (problem) throw new RangeError(`${problem}.`);
  return String(key);
}

function tapOrder({ times, until, perSecond = TAPS_A_SECOND }: TapOptions = {}): TapOrder {
  const limit = times ?? (until === undefined ? Number.NaN : Number.POSITIVE_INFINITY);
  if (!(limit >= 0 && Math.floor(limit) === limit))
    throw new RangeError(`tap needs a whole number of times, or until, as in { times: 20 }. It was given ${times}.`);
  if (!(perSecond > 0 && perSecond <= MOST_TAPS_A_SECOND))
    throw new RangeError(`perSecond must be above 0 and at most ${MOST_TAPS_A_SECOND}, not ${perSecond}.`);
  return { times: Number.isFinite(limit) ? limit : null, everyMs: 1000 / perSecond, ...(until && { until }) };
}

/** Which cell or row of its locator a target is. */
function partOf({ row, column, value, words }: Partial<Cell & Row>): string {
  if (column !== undefined) return `[${row}][${column}]${value ? ` ${value}` : ''}`;
  return words === undefined ? '' : ` ${JSON.stringify(words)}`;
}

/** A match as a script gets it, with a grid's cells or a list's rows for its value. */
function opened({ parts, ...found }: Match): Found<Readable> {
  if (!parts) return found;
  return { ...found, value: parts === 'cells' ? cellsOf(found) : parts.map((row) => ({ ...row, name: found.name })) };
}

const inWords = (part: unknown): string =>
  typeof part === 'object' && !(part instanceof Error || part instanceof Secret) ? JSON.stringify(part) : String(part);

/** A wait may fail before it is awaited, or as the loser of a race, and that must not end the process. */
function withLateAwaits(game: Game): Game {
  const guarded =
    (method: (...given: unknown[]) => unknown) =>
    (...given: unknown[]): unknown => {
      const result = method(...given);
      if (result instanceof Promise) result.catch(() => {});
      return result;
    };
  const methods = Object.entries(game).filter(([, part]) => typeof part === 'function');
  return { ...game, ...Object.fromEntries(methods.map(([name, method]) => [name, guarded(method)])) };
}

/** `looks` is for a task with `acts: false`, and `travels` for a function that is a way between screens. */
export function gameOn(runner: Runner, rules: Rules, role: 'acts' | 'looks' | 'travels'): Game {
  const { names, size, timeoutMs: usualMs, settings, screens } = rules;
  const known = (name: string): string => {
    if (names.includes(name)) return name;
    throw new RangeError(`no locator is called ${JSON.stringify(name)}. ${suggest(String(name), names)}`);
  };
  const placeFor = (target: string | Point): Place => {
    if (typeof target !== 'object') return known(target);
    const { x, y, name = '' } = (target ?? {}) as Found;
    if (x >= 0 && y >= 0 && x <= size.width && y <= size.height)
      return { x, y, ...(names.includes(name) && { name, part: partOf(target) }) };
    throw new RangeError(`${x},${y} is not a point of the ${formatSize(size)} canvas.`);
  };
  const sure = (target: string | Point): string | Point => {
    const { name, x, y, notATarget } = (target ?? {}) as Found;
    if (!notATarget) return target;
    throw new RangeError(
      `the match of ${name} at ${x},${y} is no target, as ${notATarget}. An action on '${name}' waits for one.`,
    );
  };
  const ask = <Answer>(want: Want, { timeoutMs = usualMs }: Timeout = {}, on: Pick<Runner, 'ask'> = runner) =>
    on.ask(
      role === 'travels' ? { ...want, isOnTheWay: true } : want,
      lengthOf('timeoutMs', timeoutMs),
    ) as Promise<Answer>;
  const act = (
    { timeoutMs, tap, goesAway, ...gesture }: Act['gesture'] & Timeout & Pick<Act, 'tap' | 'goesAway'>,
    targets: (string | Point)[] = [],
    on?: Pick<Runner, 'ask'>,
  ): Promise<void> => {
    if (role === 'looks') throw new Error(`this task has acts: false, so it may not ${gesture.kind}.`);
    return ask(
      { kind: 'act', gesture, targets: targets.map(placeFor), ...(tap && { tap }), ...(goesAway && { goesAway }) },
      { timeoutMs },
      on,
    );
  };

  return withLateAwaits({
    settings,
    memory: { get: (key) => runner.recall.get(key) as never, set: (key, value) => runner.recall.set(key, value) },
    goTo: (screen) =>
      runner.here((line) => {
        const ask: Line['ask'] = (want, timeoutMs) => line.ask({ ...want, isOnTheWay: true }, timeoutMs);
        const take = (way: Way): unknown =>
          typeof way === 'string'
            ? ask({ kind: 'act', gesture: { kind: 'click' }, targets: [way] }, usualMs)
            : way(gameOn(runner, rules, 'travels') as never);
        return goTo(screen, screens, { ...line, ask, take, timeoutMs: usualMs });
      }),
    tap(target, options) {
      const tap = tapOrder(options);
      if (tap.until) known(tap.until);
      return tap.times === 0
        ? Promise.resolve()
        : act({ kind: 'click', tap, timeoutMs: options.timeoutMs }, [sure(target)]);
    },
    click: (target, options) => act({ ...options, kind: 'click' }, [sure(target)]),
    drag: (from, to, options) => act({ ...options, kind: 'drag' }, [from, to].map(sure)),
    scroll: (target, by, options) => act({ dy: 0, ...by, ...options, kind: 'scroll' }, [target]),
    scrollUntil: (name, target, by) =>
      runner.here(async (line) => {
        for (let scrolls = 0; scrolls < MOST_SCROLLS; scrolls++) {
          if (await ask({ kind: 'sees', name: known(name) }, by, line)) return;
          await act({ dy: 0, ...by, kind: 'scroll' }, [target], line);
        }
        await ask({ kind: 'there', names: [name] }, by, line);
      }),
    move: (target, options) => act({ ...options, kind: 'move' }, [target]),
    type: (text, options) =>
      act({
        ...options,
        kind: 'type',
        ...(text instanceof Secret ? { text: '', secret: text.name } : { text: String(text) }),
      }),
    press: (key, options) => act({ holdMs: KEY_HOLD_MS, ...options, kind: 'key', key: checkedKey(key) }),
    keyDown: (key) => act({ kind: 'keyDown', key: checkedKey(key) }),
    keyUp: (key) => act({ kind: 'keyUp', key: checkedKey(key) }),
    waitFor: (name, options) =>
      ask<{ found: Match }>({ kind: 'there', names: [known(name)] }, options).then(
        ({ found }) => opened(found) as never,
      ),
    waitForFirst: (some, options) =>
      ask<{ name: never }>({ kind: 'there', names: some.map(known) }, options).then(({ name }) => name),
    waitForGone: (name, options) => ask({ kind: 'gone', name: known(name) }, options),
    waitForStill: ({ forMs = STILL_MS, region, ...options } = {}) =>
      ask({ kind: 'still', forMs: lengthOf('forMs', forMs), region }, options),
    sleep: (ms) =>
      ask(
        { kind: 'sleep', forMs: Math.min(lengthOf('A sleep', ms), Number.MAX_SAFE_INTEGER) },
        { timeoutMs: Number.POSITIVE_INFINITY },
      ),
    sees: (name, options) => ask({ kind: 'sees', name: known(name) }, options),
    isEnabled: (name, options) => ask({ kind: 'enabled', name: known(name) }, options),
    all: (name, options) =>
      ask<Match[]>({ kind: 'all', name: known(name) }, options).then((all) => all.map(opened) as never),
    read: (name, options) =>
      ask<Value | Match>({ kind: 'read', name: known(name) }, options).then(
        (read) => (typeof read === 'object' ? opened(read).value : read) as never,
      ),
    log: (...message) => runner.emit({ kind: 'event', name: 'log', value: message.map(inWords).join(' ') }),
    now: () => runner.recall.now(),
    emit(name, value = null) {
      const isPlain = value === null || typeof value === 'string' || Number.isFinite(value);
      runner.emit({ kind: 'event', name, value: isPlain ? value : (JSON.stringify(value) ?? null) });
    },
    forever: (round: (kept: never) => Promise<unknown>, first?: unknown) => runner.forever(round, first as Json),
    stop: (reason = 'the script stopped') => runner.stop(reason),
  });
}
