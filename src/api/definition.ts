import type { z } from 'zod';
import type { Bot } from '../core/bot.ts';
import type { Rect, Size } from '../core/geometry.ts';
import type { Image } from '../core/image.ts';
import type { ClassField, ClassReader } from './classes.ts';
import type { NumberField, NumberReader } from './numbers.ts';
import type { TextReader } from './text.ts';
import type { WordReader } from './words.ts';

/** The bot's own keys from `profile.json`, with their defaults filled in, and the canvas size. */
export type Settings<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>> & { size: Size };

/** What a bot may load from its profile. Whatever it loads is covered by the profile's pass. */
export interface BotAssets {
  /** False while a run is being timed, when a bot should not give an earlier answer again for unchanged pixels. */
  reuseAnswers?: boolean;
  /** A picture in the profile's folder. `.png` may be left out. */
  image(name: string): Promise<Image>;
  /** Reads numbers in the font that `bot teach` learned. A `strictness` over 1 leaves more of them unread. */
  numbers(options?: { strictness?: number }): NumberReader;
  /** Reads a figure or a panel of dark or light print, with Tesseract. */
  text(): TextReader;
  /** Finds and reads words in any font and on any ground, in Latin letters or Chinese. */
  words(): WordReader;
  /** Tells apart the classes that `bot teach` learned for a group of `classFields`. */
  classifier(group: string): ClassReader;
  /** Whether `bot teach` has given the profile a font for this group of boxes. */
  hasFont(group: string): boolean;
  /** The file and line of the bot's own source at which an error was made, counted from the profile's folder. */
  placeOf(error: unknown): string;
  /** Refuses the profile, with the cause and what to do about it. */
  refuse(cause: string, nextStep: string): never;
}

export interface CommandDefinition {
  /** In the order that they are typed. The last takes the rest of the line. */
  args?: z.ZodRawShape;
}

export interface BotDefinition<Shape extends z.ZodRawShape = z.ZodRawShape, State = unknown> {
  name: string;
  /** Raise it when the shape of the state changes. Older recordings are then verified by readings and effects alone. */
  stateVersion: number;
  /** Raise it when the bot sees or acts otherwise for a reason that its source does not show. That undoes its pass. */
  behaviourVersion?: number;
  /** False for a bot that only watches. It may give no action, and its pass needs no action labels. */
  acts?: boolean;
  /** The keys that the bot adds to `profile.json`. */
  settings: Shape;
  /** The keys, at any depth, that say what to do and not how to see. Changing them keeps the pass. */
  policyKeys: string[];
  /** For a bot that spends: the keys that end a run. It may not act with none of them set, unless the run has a duration. */
  limitKeys?: string[];
  /** What the gate says to try when a field is wrong, or never showed. Each is under the last part of the field's name. */
  hints?: Record<string, { wrong?: string; neverShown?: string }>;
  /** The operator's commands. Only these reach `step`, with their arguments checked. */
  commands?: Record<string, CommandDefinition>;
  /** Examples of them for the status view, in place of the list that is drawn from `commands`. */
  commandHelp?: string;
  /** A live run reads the profile again on the `reload` command. The state must then suit any settings. */
  reloadable?: boolean;
  /** The fixed places that the bot looks at, which recordings keep without loss. */
  regions(settings: Settings<Shape>): Rect[];
  /** Set it if the bot sees nothing in a frame that has only those. */
  needsWholeFrames?: boolean;
  /** Whether a live run should listen to the page, and give the bot `audio` inputs. */
  hears?(settings: Settings<Shape>): boolean;
  /** The pictures that it wants cut, by name, each with the setting that names its file, if one does. */
  pictures?: Record<string, { setting?: string }>;
  /** The events that a session keeps. Without it, all are kept. */
  history?: string[];
  /** How long one call may run, and how large the state may grow. */
  limits?: { callSeconds?: number; stateBytes?: number };
  /** The boxes that `bot teach` learns from. */
  numberFields?(settings: Settings<Shape>): NumberField[];
  /** The boxes whose classes `bot teach` learns, such as cards or tiles. */
  classFields?(settings: Settings<Shape>): ClassField[];
  /** The ids of the footage that the settings were taken from, which cannot earn a pass. */
  taughtFrom?(settings: Settings<Shape>): string[];
  /** The values that `bot tune` may try, in rising order, by the setting's path, such as `thresholds.match`. */
  tunables?(settings: Settings<Shape>): Record<string, number[]>;
  /** Set it if the bot tidies up after a `stop` command and then gives its own `stop` effect. */
  windsDown?: boolean;
  /** Set it if the bot deals with the profile's `popUps` itself. */
  dismissesPopUps?: boolean;
  /** The fields that need labels before a pass allows the bot to act. Without it, all of them do. */
  decidesBy?(settings: Settings<Shape>): string[];
  /** The values of an event that those labels must have between them, under the last part of its name. */
  mustShow?(settings: Settings<Shape>): Record<string, string[]>;
  create(settings: Settings<Shape>, assets: BotAssets): Bot<State> | Promise<Bot<State>>;
}

type Defaulted = 'stateVersion' | 'settings' | 'policyKeys' | 'regions';

export function defineBot<Shape extends z.ZodRawShape, State>(
  definition: Omit<BotDefinition<Shape, State>, Defaulted> & Partial<Pick<BotDefinition<Shape, State>, Defaulted>>,
): BotDefinition<Shape, State> {
  return { stateVersion: 1, settings: {} as Shape, policyKeys: [], regions: () => [], ...definition };
}
