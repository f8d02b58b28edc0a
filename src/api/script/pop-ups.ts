// What a pop-up is, and when to try again or give up, for a script's interrupts and for any other bot alike.
import { z } from 'zod';
import type { Point } from '../../core/geometry.ts';
import { pointSchema, rectSchema } from '../schemas.ts';
import type { Objections } from '../targets.ts';
import { describeSearch, Locator, picture, type Search, text } from './locators.ts';

/** How long a pop-up has to go after a try. */
export const CLEARING_MS = 2000;
const MOST_TRIES = 5;

const words = z.string().trim().min(1);
const thing = { text: words.optional(), picture: words.optional(), region: rectSchema.optional() };
const hasOne = (given: { text?: string; picture?: string }): boolean => !given.text !== !given.picture;
const ONE_OF = 'Give either "text" or "picture".';

/** An entry of a profile's `popUps`. Without `click`, what it is known by is clicked. */
export const popUpSchema = z
  .strictObject({ ...thing, click: z.union([pointSchema, z.strictObject(thing).refine(hasOne, ONE_OF)]).optional() })
  .refine(hasOne, ONE_OF);

export type PopUp = z.output<typeof popUpSchema>;

function locatorOf({ text: phrase, picture: file, region }: Omit<PopUp, 'click'>, part: boolean): Locator {
  const locator = phrase ? text(phrase, { part }) : picture(String(file));
  return region ? locator.in(region) : locator;
}

export interface KnownPopUp {
  name: string;
  sign: Locator;
  /** What to click. Null for the sign itself. */
  target: Locator | Point | null;
}

/** A listed pop-up whose own words are clicked is not there where those are only part of a label. */
export const isOtherLabel = (name: string, objections?: Objections): boolean =>
  name.startsWith('popUps[') && Boolean(objections?.isPart);

export function knownPopUps(listed: readonly PopUp[]): KnownPopUp[] {
  return listed.map(({ click, ...sign }, at) => ({
    name: `popUps[${at}]`,
    // Words that are clicked must be a whole label, or "Save" would do for "Don't Save".
    sign: locatorOf(sign, click !== undefined),
    target: !click ? null : 'x' in click ? click : locatorOf(click, false),
  }));
}

/** All that is looked for, to find a pop-up and to dismiss it. */
export const searchesOf = ({ sign, target }: KnownPopUp): Search[] =>
  target instanceof Locator ? [sign.search, target.search] : [sign.search];

/** Why the run must end, for a pop-up that is still there after so many tries. Null if it gets another. */
export function whyGiveUp(name: string, sign: Search, tries: number): string | null {
  if (tries < MOST_TRIES) return null;
  return `the interrupt ${name} never cleared: ${describeSearch(sign)} is still there after ${tries} tries`;
}
