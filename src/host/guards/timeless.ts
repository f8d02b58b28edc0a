import * as nodeCrypto from 'node:crypto';
import { unrepeatable } from './rule-error.ts';

const USE_INPUT_TIME = 'Take the time from `ms`, which `see` and `step` are given.';
/** Packages that are nothing but a clock or a timer. */
const CLOCK_PACKAGES = /^(node:)?(perf_hooks|timers(\/promises)?)$/;
const RANDOM_MEMBER = /^(pseudoR|getR|r)andom|^generate(Key|Prime)|^(prng|rng)$/;

function forbid(deed: string, nextStep: string): () => never {
  return () => {
    throw unrepeatable(deed, nextStep);
  };
}

function overriding<Target extends object>(target: Target, members: object): Target {
  return new Proxy(target, { get: (real, key) => Reflect.get(Object.hasOwn(members, key) ? members : real, key) });
}

const readsClock = (name: string): (() => never) => forbid(`reads the clock with ${name}`, USE_INPUT_TIME);
const drawsOn = (name: string): (() => never) =>
  forbid(`draws on ${name}`, 'Keep a seed in the state, and draw from that.');
const setsTimer = (name: string): (() => never) =>
  forbid(`waits with ${name}`, 'Keep a deadline in the state; see `timedOut`. In a script, use `game.sleep`.');
const readsHighResolutionClock = Object.assign(readsClock('process.hrtime'), { bigint: readsClock('process.hrtime') });

const webCrypto = overriding(crypto, {
  getRandomValues: drawsOn('crypto.getRandomValues()'),
  randomUUID: drawsOn('crypto.randomUUID()'),
});

const timeless = {
  Date: new Proxy(overriding(Date, { now: readsClock('Date.now()') }), {
    apply: readsClock('Date()'),
    construct: (_, given) => (given.length > 0 ? Reflect.construct(Date, given) : readsClock('new Date()')()),
  }),
  // A copy, since a proxy would slow every sum in a bot's pixel loops.
  Math: Object.create(null, { ...Object.getOwnPropertyDescriptors(Math), random: { value: drawsOn('Math.random()') } }),
  crypto: webCrypto,
  performance: { now: readsClock('performance.now()') },
  process: overriding(process, { hrtime: readsHighResolutionClock, uptime: readsClock('process.uptime()') }),
  setTimeout: setsTimer('setTimeout'),
  setInterval: setsTimer('setInterval'),
};

/** These stand in for the real globals inside a user's module, and nowhere else. */
export const TIMELESS_GLOBALS: Record<string, unknown> = { ...timeless, globalThis: overriding(globalThis, timeless) };

/** What stands in for a package of Node's, if anything does. Hashing is still allowed. */
export function timelessPackage(name: string): unknown {
  if (CLOCK_PACKAGES.test(name)) throw unrepeatable(`imports ${name}`, USE_INPUT_TIME);
  if (!/^(node:)?crypto$/.test(name)) return undefined;
  const members = Object.entries(nodeCrypto)
    .filter(([key]) => key !== 'default')
    .map(([key, member]) => [key, RANDOM_MEMBER.test(key) ? drawsOn(`crypto.${key}()`) : member]);
  return { ...Object.fromEntries(members), webcrypto: webCrypto };
}
