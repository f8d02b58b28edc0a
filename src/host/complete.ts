import { z } from 'zod';
import { type BotDefinition, defineBot } from '../api/definition.ts';
import type { Bot } from '../core/bot.ts';
import { type Size, wholeOf } from '../core/geometry.ts';
import { PLAIN_ISSUES } from '../core/schema-words.ts';
import { checkedRegions } from './guards/answers.ts';
import type { Caller } from './guards/caller.ts';
import { BotRuleError, quote } from './guards/rule-error.ts';

const aFunction = z.custom((value) => typeof value === 'function', 'It must be a function.');
const positive = z.number().positive();
const schemas = z.record(
  z.string(),
  z.custom((value) => value instanceof Object && '_zod' in value, 'It must be a schema, such as z.number().'),
);

const definitionSchema = z.object({
  name: z.string().min(1),
  stateVersion: z.int(),
  settings: schemas,
  policyKeys: z.array(z.string()),
  limitKeys: z.array(z.string()).min(1).optional(),
  hints: z
    .record(z.string(), z.strictObject({ wrong: z.string().optional(), neverShown: z.string().optional() }))
    .optional(),
  commands: z.record(z.string(), z.object({ args: schemas.optional() })).optional(),
  pictures: z.record(z.string(), z.object({ setting: z.string().optional() })).optional(),
  acts: z.boolean().optional(),
  behaviourVersion: z.int().optional(),
  history: z.array(z.string()).optional(),
  limits: z.strictObject({ callSeconds: positive.max(1e5).optional(), stateBytes: positive.optional() }).optional(),
});

const botSchema = z.object({
  size: z.object({ width: z.int().min(1), height: z.int().min(1) }),
  fields: z.record(z.string(), z.enum(['number', 'class', 'event']), 'Name each reading and event, with its kind.'),
  values: z.record(z.string(), z.array(z.union([z.string(), z.number()]))).optional(),
  script: z.object({ interrupts: z.array(z.string()), progress: aFunction }).optional(),
  ...Object.fromEntries(['init', 'watch', 'pace', 'see', 'step'].map((name) => [name, aFunction])),
  ...Object.fromEntries(
    ['seeSlowly', 'seeField', 'resume', 'status', 'view', 'metrics'].map((name) => [name, aFunction.optional()]),
  ),
});

function requireShape(schema: z.ZodType, value: object): void {
  const [issue] = schema.safeParse(value, { ...PLAIN_ISSUES, reportInput: true }).error?.issues ?? [];
  if (!issue) return;
  const key = `\`${issue.path.join('.')}\``;
  throw new BotRuleError(
    issue.input === undefined ? `gives no ${key}` : `gives ${quote(issue.input)} for ${key}`,
    issue.message,
  );
}

const withoutUndefined = <Value extends object>(value: Value): Value =>
  Object.fromEntries(Object.entries(value).filter(([, member]) => member !== undefined)) as Value;

/** Fills in what a module left out, and refuses what has no plain meaning. */
export function completeDefinition(given: BotDefinition, defaultName: string): BotDefinition {
  const definition = defineBot({ ...withoutUndefined(given), name: given.name ?? defaultName });
  requireShape(definitionSchema, definition);
  return definition;
}

const asNames = (names: unknown): unknown => {
  if (Array.isArray(names) && names.every((name) => typeof name === 'string')) return names;
  throw new BotRuleError(`gives ${quote(names)}`, 'Give a list of names.');
};

const asGiven = (value: unknown): unknown => value;

const DECLARATIONS: Record<string, (answer: never) => unknown> = {
  regions: checkedRegions,
  decidesBy: asNames,
  taughtFrom: asNames,
  hears: asGiven,
  numberFields: asGiven,
  classFields: asGiven,
  tunables: asGiven,
  mustShow: asGiven,
};

/** Each of these is a function of the settings. A plain value in its place is its answer. */
export function guardDeclarations(definition: BotDefinition, caller: Caller): BotDefinition {
  const guarded = Object.entries(DECLARATIONS).flatMap(([name, check]) => {
    const given: unknown = definition[name as keyof BotDefinition];
    const ask = (settings: unknown): unknown =>
      caller.call(`\`${name}\``, () => check((typeof given === 'function' ? given(settings) : given) as never));
    return given === undefined ? [] : [[name, ask]];
  });
  return { ...definition, ...Object.fromEntries(guarded) };
}

/** A bot that says nothing of them watches the whole canvas, ten times a second. */
export function completeBot(given: Bot, profileSize: Size): Bot {
  if (typeof given !== 'object' || given === null)
    throw new BotRuleError(`gives ${quote(given)}`, 'Return the bot: { fields, init, see, step }.');
  const size = given.size ?? profileSize;
  const whole = [wholeOf(size)];
  const defaults = { size, init: () => ({}), watch: () => whole, pace: () => undefined, see: () => ({}) };
  // Its own object is kept as `this`, since a bot may be an instance of a class.
  const members = Object.keys(botSchema.shape).map((key) => {
    const member: unknown = given[key as keyof Bot] ?? defaults[key as keyof typeof defaults];
    const isAnswer = (key === 'watch' || key === 'pace') && typeof member === 'object';
    return [key, isAnswer ? () => member : typeof member === 'function' ? member.bind(given) : member];
  });
  const bot = Object.fromEntries(members);
  requireShape(botSchema, bot);
  return bot;
}
