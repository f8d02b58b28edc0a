export { z } from 'zod';
export type { Action, ActionStatus, Button, Modifier } from '../core/actions.ts';
export type {
  Bot,
  BotEvent,
  BotView,
  Command,
  Effect,
  FieldKind,
  Json,
  Observation,
  Pace,
  PageEvent,
  PartView,
  Reading,
  Readings,
  Sight,
  SlowReadings,
  Transition,
  Value,
} from '../core/bot.ts';
export { ALERT } from '../core/bot.ts';
export type { Frame } from '../core/frame.ts';
export type { Point, Rect, Size } from '../core/geometry.ts';
export {
  boundsOf,
  centreOf,
  contains,
  formatRect,
  formatSize,
  growRect,
  intersect,
  offsetRect,
  scaleRect,
  wholeOf,
} from '../core/geometry.ts';
export type { Image } from '../core/image.ts';
export { cropImage } from '../core/image.ts';
export { BAND_EDGES_HZ, SILENCE_DB, SOUND_INTERVAL_MS } from '../core/sound.ts';
export { median } from '../core/statistics.ts';
export { insideBars } from '../vision/bars.ts';
export { type ColourGrid, colourGrid, colourShare, gridDistance, type Rgb } from '../vision/colour/colour.ts';
export { type HueHistogram, hueHistogram, hueLikeness } from '../vision/colour/hues.ts';
export { isUnmarked, type Markings, markingsLikeness, markingsOf } from '../vision/colour/markings.ts';
export { cleanNumberText, type ParsedNumber, parseNumber, type Suffixes } from '../vision/digits/text.ts';
export { type Match, type MatchOptions, match, matchAll, Template } from '../vision/match/index.ts';
export { Landmark, type LandmarkMatch, type LandmarkPlace, landmarkArea } from '../vision/match/landmark.ts';
export { type ActivityGrid, activityGrid, changedShare, isBlank } from '../vision/motion/activity.ts';
export {
  chooseLandmarks,
  Figure,
  type Find,
  type Motion,
  motionBetween,
  type Sighting,
  seek,
  Tracker,
  viewShift,
} from '../vision/motion/index.ts';
export type { ClassField, ClassReader } from './classes.ts';
export {
  type BotAssets,
  type BotDefinition,
  type CommandDefinition,
  defineBot,
  type Settings,
} from './definition.ts';
export { keySchema } from './keys.ts';
export { LastAnswers } from './last-answers.ts';
export { type NumberField, type NumberReader, type NumberReading, notCaptured } from './numbers.ts';
export { pointSchema, rectSchema } from './schemas.ts';
export { defineScript } from './script/define.ts';
export type { ScriptDefinition } from './script/definition.ts';
export type { Game } from './script/game.ts';
export { bar, colour, grid, type Locator, number, picture, rows, taught, text } from './script/locators.ts';
export type { Cell, Row } from './script/parts.ts';
export { type Secret, secret } from './script/secret.ts';
export type { Found } from './script/state.ts';
export { TimeoutError } from './script/timeout-error.ts';
export { type Sign, type SignFinder, signFinders, signSchema } from './signs.ts';
export { copyState } from './state.ts';
export type { OcrLine, OcrText, TextReader } from './text.ts';
export { type Held, heldFor, hold, NOTHING_HELD, timedOut } from './time.ts';
export type { WordReader } from './words.ts';
