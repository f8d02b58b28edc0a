import { z } from 'zod';
import { pointSchema, rectSchema } from '../schemas.ts';
import { type Locator, picture, text } from './locators.ts';

const words = z.string().trim().min(1);
const thing = { text: words.optional(), picture: words.optional(), region: rectSchema.optional() };
const hasOne = (given: { text?: string; picture?: string }): boolean => !given.text !== !given.picture;
const ONE_OF = 'Give either "text" or "picture".';

/** An entry of a profile's `popUps`. Without `click`, what it is known by is clicked. */
export const popUpSchema = z
  .strictObject({ ...thing, click: z.union([pointSchema, z.strictObject(thing).refine(hasOne, ONE_OF)]).optional() })
  .refine(hasOne, ONE_OF);

export type PopUp = z.output<typeof popUpSchema>;

export function locatorOf({ text: phrase, picture: file, region }: Omit<PopUp, 'click'>): Locator {
  const locator = phrase ? text(phrase) : picture(String(file));
  return region ? locator.in(region) : locator;
}
