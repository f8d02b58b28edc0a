import { z } from 'zod';
import type { Json } from '../../core/bot.ts';
import type { Size } from '../../core/geometry.ts';
import { viewportFor } from '../../profile/page.ts';

/** One key of a profile that the page can offer a control for. */
export interface Setting {
  path: string[];
  /** `shares` is a rectangle in shares of the canvas. An `input` is a key's name, or a click and its button. `json` is any other value. */
  type: 'number' | 'boolean' | 'string' | 'rect' | 'shares' | 'input' | 'numbers' | 'strings' | 'rects' | 'json';
  /** For an `input`, the places that a click may name in place of a point. */
  choices?: string[];
  /** For an `input` that the game may not need. */
  mayBeNull?: boolean;
  fallback?: Json;
  /** Set when its parent cannot stand without its other keys, which are then written with it. */
  siblings?: { [key: string]: Json };
  /** Its parent is optional, and goes when this does. */
  holdsParent?: boolean;
}

interface Schema {
  type?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  anyOf?: Schema[];
  maximum?: number;
  enum?: string[];
  const?: string;
  default?: Json;
}

const CAPTURES = ['auto', 'readback', 'screencast', 'screenshot'];
const LISTS: Partial<Record<Setting['type'], Setting['type']>> = {
  number: 'numbers',
  string: 'strings',
  rect: 'rects',
};

function typeOf({ type, properties, items, anyOf }: Schema): Setting['type'] | undefined {
  if (properties && ['x', 'y', 'width', 'height'].every((key) => key in properties))
    return properties.width.maximum === 1 ? 'shares' : 'rect';
  if (anyOf?.some((option) => option.properties?.click)) return 'input';
  const item = items && typeOf(items);
  if (item) return LISTS[item];
  if (type === 'integer') return 'number';
  return type === 'number' || type === 'boolean' || type === 'string' ? type : undefined;
}

function namedPlaces({ anyOf }: Schema): string[] | undefined {
  return anyOf?.flatMap(({ properties }) => properties?.click?.anyOf ?? []).flatMap((place) => place.const ?? []);
}

/** `content` is what the profile has there, which gives the names in a record. */
function settingsIn(
  schema: Schema,
  path: string[],
  content: Json | undefined,
  siblings?: Setting['siblings'],
): Setting[] {
  const { properties, additionalProperties: entry, required = [] } = schema;
  const own = (content ?? {}) as Record<string, Json>;
  const isRecord = !properties && typeof entry === 'object';
  // What has keys that it cannot stand without cannot be begun one key at a time.
  const isUnbegun = required.length > 0 && path.length > 0 && (schema.default ?? content) === undefined;
  const type = typeOf(schema) ?? (properties && !isUnbegun ? undefined : 'json');
  const fallback = schema.default ?? siblings?.[path[path.length - 1]];
  const entries = isRecord ? Object.keys(own).flatMap((key) => settingsIn(entry, [...path, key], own[key])) : [];
  // A rectangle in an entry, such as a template's, may be in other pixels than the canvas's, so it is typed.
  for (const setting of entries) if (setting.type === 'rect' || setting.type === 'shares') setting.type = 'json';
  const mayBeNull = schema.anyOf?.some((option) => option.type === 'null') || undefined;
  if (type)
    return [...entries, { path, type, choices: schema.enum ?? namedPlaces(schema), mayBeNull, fallback, siblings }];
  const whole =
    required.length > 0 && path.length > 0 ? ((schema.default ?? content) as Setting['siblings']) : undefined;
  return Object.entries(properties ?? {}).flatMap(([key, child]) => settingsIn(child, [...path, key], own[key], whole));
}

const COMMON_SETTINGS: Setting[] = [
  { path: ['size', 'width'], type: 'number' },
  { path: ['size', 'height'], type: 'number' },
  { path: ['license', 'publicKey'], type: 'string', holdsParent: true },
  { path: ['license', 'product'], type: 'string' },
  { path: ['license', 'revocations'], type: 'string' },
  { path: ['bot'], type: 'string' },
  { path: ['version'], type: 'number' },
  { path: ['tunedOn'], type: 'strings' },
];

function pageSettings(size: Size): Setting[] {
  const viewport = { ...viewportFor(size) };
  return [
    { path: ['page', 'url'], type: 'string' },
    { path: ['page', 'canvas'], type: 'string' },
    { path: ['page', 'inputLayer'], type: 'string' },
    { path: ['page', 'viewport', 'width'], type: 'number', fallback: viewport.width, siblings: viewport },
    { path: ['page', 'viewport', 'height'], type: 'number', fallback: viewport.height, siblings: viewport },
    { path: ['page', 'deviceScale'], type: 'number' },
    { path: ['page', 'capture'], type: 'string', choices: CAPTURES, fallback: 'auto' },
    { path: ['page', 'setup'], type: 'string' },
    { path: ['page', 'args'], type: 'strings' },
  ];
}

/** Drawn from the bot's own schema, so that any bot gets a form and a new key needs no work here. */
export function settingsOf(shape: z.ZodRawShape, size: Size, content: Json): Setting[] {
  const schema = z.toJSONSchema(z.object(shape), { io: 'input', unrepresentable: 'any' }) as Schema;
  // JSON Schema drops the default of anything that holds a transform.
  const withDefault = (setting: Setting): Setting =>
    setting.path.length === 1 && setting.fallback === undefined
      ? { ...setting, fallback: z.safeParse(shape[setting.path[0]], undefined).data as Json }
      : setting;
  return [...pageSettings(size), ...settingsIn(schema, [], content).map(withDefault), ...COMMON_SETTINGS];
}
