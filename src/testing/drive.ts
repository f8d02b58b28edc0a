import { type Action, type ActionStatus, isAction } from '../core/actions.ts';
import type { Effect, Observation, Reading, Readings, SignalInput, Value } from '../core/bot.ts';
import { InputError } from '../core/errors.ts';
import { flatten, PatchFrame } from '../core/frame.ts';
import { wholeOf } from '../core/geometry.ts';
import { readJson } from '../files/json.ts';
import { suggest } from '../files/suggest.ts';
import { parseCommand } from '../host/commands.ts';
import { loadBot } from '../host/load-bot.ts';
import type { LoadedBot } from '../host/profile.ts';
import { readProfile } from '../profile/profile.ts';

/** A value, or as much of a reading as the bot's `step` looks at. */
export type Shown = Record<string, Value | null | Partial<Reading>>;

type WithoutTime<Input> = Input extends unknown ? Omit<Input, 'ms'> : never;

/** Gives a bot's `step` readings that a test writes, on a clock that the test moves. Each method returns the effects. */
export class BotDriver<State = unknown> {
  state: State;
  ms = 0;
  /** All that it has given so far. */
  readonly effects: Effect[] = [];
  readonly #loaded: LoadedBot;
  readonly #unread: Readings;

  constructor(loaded: LoadedBot, unread: Readings) {
    this.#loaded = loaded;
    this.#unread = unread;
    this.state = loaded.bot.init() as State;
  }

  get actions(): Action[] {
    return this.effects.filter(isAction);
  }

  /** One frame, by default as soon as the bot wants it. A field that is left out is unread. */
  frame(shown: Shown = {}, afterMs: number = this.#loaded.bot.pace(this.state).intervalMs): Effect[] {
    const readings = { ...this.#unread };
    for (const [field, given] of Object.entries(shown)) readings[field] = this.#reading(field, given);
    this.ms += Math.round(afterMs);
    return this.#step({ kind: 'frame', ms: this.ms, ageMs: 0, readings });
  }

  /** A frame that brings these answers from `seeSlowly`, and has every other field unread. */
  slow(readings: Readings): Effect[] {
    const slow = { ms: this.ms, readings };
    this.ms += this.#loaded.bot.pace(this.state).intervalMs;
    return this.#step({ kind: 'frame', ms: this.ms, ageMs: 0, readings: this.#unread, slow });
  }

  /** The same readings in frame after frame, at the bot's pace. */
  show(shown: Shown, forMs: number): Effect[] {
    const effects: Effect[] = [];
    for (const endMs = this.ms + forMs; this.ms < endMs; ) effects.push(...this.frame(shown));
    return effects;
  }

  /** Time passes, and no frame comes. */
  wait(ms: number): Effect[] {
    this.ms += Math.round(ms);
    return this.input({ kind: 'tick' });
  }

  /** A line as the operator would type it. */
  command(line: string): Effect[] {
    const { command, note = 'it is empty' } = parseCommand(this.#loaded.definition, line);
    if (!command) throw new InputError('command', note, 'Give one that the bot declares.');
    return this.input({ kind: 'command', command });
  }

  /** The result of an action, by default the last. */
  answer(status: ActionStatus = 'done', action: Action | undefined = this.actions.at(-1)): Effect[] {
    if (!action) throw new InputError('answer', 'the bot has given no action', 'Show it something to act on first.');
    return this.input({
      kind: 'actionResult',
      id: action.id,
      status,
      ...(status !== 'done' && { reason: 'the test said so' }),
    });
  }

  input(input: WithoutTime<SignalInput>): Effect[] {
    return this.#step({ ...input, ms: this.ms });
  }

  #reading(field: string, given: Shown[string]): Reading {
    const { fields, size } = this.#loaded.bot;
    const known = [...Object.keys(fields).filter((name) => fields[name] !== 'event'), ...Object.keys(this.#unread)];
    if (!known.includes(field))
      throw new InputError('frame', `this bot has no reading "${field}"`, suggest(field, known));
    const { region = wholeOf(size), detail } = this.#unread[field] ?? {};
    const reading = typeof given === 'object' && given !== null ? given : { value: given };
    return { value: null, region, detail, score: Number((reading.value ?? null) !== null), ...reading };
  }

  #step(observation: Observation): Effect[] {
    const { state, effects } = this.#loaded.bot.step(this.state, observation);
    this.state = state as State;
    this.effects.push(...effects);
    return effects;
  }
}

/** Loads a profile's bot, with all its checks. `settings` replace keys of its `profile.json`. */
export async function driveBot<State = unknown>(profile: string, settings: object = {}): Promise<BotDriver<State>> {
  const loaded = await loadBot(profile, { draft: { ...(readJson(readProfile(profile).path) as object), ...settings } });
  const { bot } = loaded;
  if (bot.resume)
    throw new InputError(profile, 'a script cannot be driven by readings alone', 'Replay a recording through it.');
  // One look at a black picture gives each reading's region, which bots aim their clicks by.
  const frame = PatchFrame.of(flatten(bot.size, []));
  const blank = await Promise.resolve(bot.see({ frame, previous: null, state: bot.init(), ms: 0 })).finally(
    loaded.close,
  );
  const unread = Object.entries(blank).map(([field, reading]) => [field, { ...reading, value: null, score: 0 }]);
  return new BotDriver(loaded, Object.fromEntries(unread));
}
