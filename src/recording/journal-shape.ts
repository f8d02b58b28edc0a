// A checksum shows that a line is as it was written, not that Reelbot wrote it. These checks run on every line of
// every replay, so they are plain tests and not a schema.
import type { Input } from '../core/bot.ts';
import { BAND_COUNT } from '../core/sound.ts';
import { MAX_CLOCK_MS } from './manifest.ts';

const MAX_RECORD_BYTES = 512 * 2 ** 20;
const MAX_DEPTH = 64;

type Fields = Record<string, unknown>;

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isText = (value: unknown): boolean => typeof value === 'string';
const isUpTo = (value: unknown, most: number): boolean =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most;
const isTime = (value: unknown): boolean => isUpTo(value, MAX_CLOCK_MS);
const isOneOf = (value: unknown, ...choices: string[]): boolean => choices.includes(value as string);
const isPoint = (value: unknown): boolean => isObject(value) && Number.isFinite(value.x) && Number.isFinite(value.y);
const hasModifiers = ({ modifiers = [] }: Fields): boolean => Array.isArray(modifiers) && modifiers.every(isText);

const hasTrail = ({ trail = [] }: Fields): boolean =>
  Array.isArray(trail) &&
  trail.every((point) => Array.isArray(point) && point.length === 3 && point.every(Number.isFinite));

function isShallow(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth < MAX_DEPTH && Object.values(value).every((child) => isShallow(child, depth + 1));
}

const isReloaded = (value: unknown): boolean => isObject(value) && isText(value.profileHash) && isShallow(value);

const isSlowAnswer = (value: unknown): boolean =>
  isObject(value) && Number.isFinite(value.ms) && isObject(value.readings) && isShallow(value);

const INPUT_CHECKS: Record<Input['kind'], (input: Fields) => boolean> = {
  frame: ({ ageMs, mark = 0, slow = null }) =>
    isTime(ageMs) && isUpTo(mark, 2 ** 32) && (slow === null || isSlowAnswer(slow)),
  tick: () => true,
  captureFailed: ({ reason }) => isText(reason),
  audio: ({ levels }) => Array.isArray(levels) && levels.length === BAND_COUNT && levels.every(Number.isFinite),
  command: ({ command, reloaded }) =>
    isObject(command) && isText(command.name) && isShallow(command) && (reloaded === undefined || isReloaded(reloaded)),
  page: ({ event }) => isOneOf(event, 'ready', 'reloaded', 'crashed', 'closed', 'moved'),
  alert: ({ text, missedClickOn = '' }) => isText(text) && isText(missedClickOn),
  userClick: (click) => isPoint(click) && hasModifiers(click) && hasTrail(click),
  userDrag: (drag) =>
    isPoint(drag.from) && isPoint(drag.to) && Number.isFinite(drag.durationMs) && hasModifiers(drag) && hasTrail(drag),
  userScroll: (scroll) => isPoint(scroll) && isPoint({ x: scroll.dx, y: scroll.dy }) && hasModifiers(scroll),
  userKey: (key) => isText(key.key) && typeof key.down === 'boolean' && hasModifiers(key),
  userKeysShown: ({ keys }) =>
    Array.isArray(keys) &&
    keys.every((key) => isObject(key) && Number.isInteger(key.id) && isText(key.key) && hasModifiers(key)),
  clock: ({ epochMs, utcOffsetMinutes }) => isTime(epochMs) && Number.isFinite(utcOffsetMinutes),
  memory: ({ memory }) =>
    isObject(memory) &&
    isObject(memory.values) &&
    isObject(memory.tasks) &&
    Object.values(memory.tasks).every(isObject) &&
    isShallow(memory),
  cpu: ({ hostPercent }) => Number.isFinite(hostPercent),
  actionResult: ({ id, status, reason = '' }) =>
    isShallow(id) && isText(reason) && isOneOf(status, 'done', 'watched', 'expired', 'blocked', 'failed'),
};

function isInput(input: unknown, bytes: unknown): boolean {
  if (!isObject(input) || !isTime(input.ms) || !isText(input.kind)) return false;
  const kind = input.kind as Input['kind'];
  if (!Object.hasOwn(INPUT_CHECKS, kind) || !INPUT_CHECKS[kind](input)) return false;
  return kind === 'frame' ? isUpTo(bytes, MAX_RECORD_BYTES) : bytes === undefined;
}

// A bot's readings and effects were once written unchecked, so its slips must not count as damage.
function areReadings(readings: unknown): boolean {
  return readings === undefined || (isObject(readings) && isShallow(readings));
}

const isEffect = (effect: unknown): boolean => isObject(effect) && isShallow(effect);

function isResult(result: unknown): boolean {
  if (!isObject(result)) return false;
  const { stateHash, readings, effects = [] } = result;
  return isText(stateHash) && areReadings(readings) && Array.isArray(effects) && effects.every(isEffect);
}

function isCheckpoint(point: unknown, bytes: unknown): boolean {
  if (!isObject(point) || 'kind' in point) return false;
  return isTime(point.ms) && areReadings(point.readings) && isShallow(point.state) && isUpTo(bytes, MAX_RECORD_BYTES);
}

export function isJournalLine(line: unknown): boolean {
  if (!isObject(line)) return false;
  const { input, result, checkpoint, end, bytes } = line;
  if ([input, result, checkpoint, end].filter((part) => part !== undefined).length !== 1) return false;
  if (input !== undefined) return isInput(input, bytes);
  if (checkpoint !== undefined) return isCheckpoint(checkpoint, bytes);
  return result === undefined ? end === true : isResult(result);
}
