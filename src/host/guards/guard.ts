import type { BotDefinition } from '../../api/definition.ts';
import type { Bot, Observation, Transition } from '../../core/bot.ts';

const USE_INPUT_TIME = 'Take the time from `ms`, which `see` and `step` are given.';
const RETURN_NEW_STATE = 'Return a new state, such as `{ ...state, count: 1 }`, or change `copyState(state)`.';
const CHANGED_FROZEN = /read.only|not extensible|Cannot delete property/;

/** A bot did something that would make a replay differ from the run. */
export class ImpureBotError extends Error {
  readonly nextStep: string;

  constructor(deed: string, nextStep: string) {
    super(deed);
    this.nextStep = nextStep;
  }
}

function forbid(deed: string, nextStep: string): () => never {
  return () => {
    throw new ImpureBotError(deed, nextStep);
  };
}

function overriding<Target extends object>(target: Target, members: object): Target {
  return new Proxy(target, { get: (real, key) => Reflect.get(Object.hasOwn(members, key) ? members : real, key) });
}

const readsClock = (name: string): (() => never) => forbid(`reads the clock with ${name}`, USE_INPUT_TIME);
const setsTimer = (name: string): (() => never) =>
  forbid(`waits with ${name}`, 'Keep a deadline in the state; see `timedOut`.');
const readsHighResolutionClock = Object.assign(readsClock('process.hrtime'), { bigint: readsClock('process.hrtime') });

const timeless = {
  Date: new Proxy(overriding(Date, { now: readsClock('Date.now()') }), {
    apply: readsClock('Date()'),
    construct: (_, given) => (given.length > 0 ? Reflect.construct(Date, given) : readsClock('new Date()')()),
  }),
  // A copy, since a proxy would slow every sum in a bot's pixel loops.
  Math: Object.create(null, {
    ...Object.getOwnPropertyDescriptors(Math),
    random: { value: forbid('draws on Math.random()', 'Keep a seed in the state, and draw from that.') },
  }),
  performance: { now: readsClock('performance.now()') },
  process: overriding(process, { hrtime: readsHighResolutionClock, uptime: readsClock('process.uptime()') }),
  setTimeout: setsTimer('setTimeout'),
  setInterval: setsTimer('setInterval'),
};

/** These stand in for the real globals inside a user's module, and nowhere else. */
export const TIMELESS_GLOBALS: Record<string, unknown> = { ...timeless, globalThis: overriding(globalThis, timeless) };

/** Freezes a state, which must be JSON that a checkpoint can bring back unchanged. */
function sealState<State>(value: State, path = 'state'): State {
  const isObject = typeof value === 'object' && value !== null;
  const plain = isObject
    ? Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value))
    : value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
  if (!plain) {
    const found = isObject
      ? `a ${value.constructor?.name}`
      : typeof value === 'function'
        ? 'a function'
        : String(value);
    throw new ImpureBotError(
      `leaves ${found} in ${path}`,
      'Keep only objects, arrays, strings, finite numbers, booleans and null.',
    );
  }
  if (!isObject) return value;
  for (const [key, child] of Object.entries(value))
    if (child !== undefined || Array.isArray(value)) sealState(child, `${path}.${key}`);
  return Object.freeze(value);
}

function checkedStep(bot: Bot, state: unknown, observation: Observation): Transition<unknown> {
  const [first, second] = [bot.step(sealState(state), observation), bot.step(state, observation)];
  if (!Array.isArray(first?.effects)) throw new TypeError('it must return { state, effects }');
  sealState(first.state);
  if (JSON.stringify(first) !== JSON.stringify(second)) {
    throw new ImpureBotError(
      'gives two answers to the same input',
      'Keep all that it remembers in its state, not in variables.',
    );
  }
  return first;
}

type Explain = (error: unknown, during: string) => Error;

function guardBot(bot: Bot, windsDown: boolean, explain: Explain): Bot {
  const fail = (method: string, error: unknown): never => {
    const mutated = error instanceof TypeError && CHANGED_FROZEN.test(error.message);
    const cause = mutated
      ? Object.assign(new ImpureBotError('changes its state in place', RETURN_NEW_STATE), { stack: error.stack })
      : error;
    throw explain(cause, `\`${method}\``);
  };
  const attempt = <Result>(method: string, work: () => Result): Result => {
    try {
      return work();
    } catch (error) {
      return fail(method, error);
    }
  };
  return {
    ...bot,
    init: () => attempt('init', () => sealState(bot.init())),
    watch: (state) => attempt('watch', () => bot.watch(state)),
    pace: (state) => attempt('pace', () => bot.pace(state)),
    see: (sight) => Promise.resolve(attempt('see', () => bot.see(sight))).catch((error) => fail('see', error)),
    step(state, observation) {
      const transition = attempt('step', () => checkedStep(bot, state, observation));
      if (windsDown || observation.kind !== 'command' || observation.command.name !== 'stop') return transition;
      const reason = String(observation.command.reason ?? 'the operator stopped it');
      return { state: transition.state, effects: [...transition.effects, { kind: 'stop', reason }] };
    },
  };
}

/** The same bot, except that breaking a rule or throwing becomes an error that names the user's own line. */
export function guardDefinition(definition: BotDefinition, explain: Explain): BotDefinition {
  return {
    ...definition,
    async create(settings, assets) {
      try {
        return guardBot(await definition.create(settings, assets), definition.windsDown ?? false, explain);
      } catch (error) {
        throw explain(error, '`create`');
      }
    },
  };
}
