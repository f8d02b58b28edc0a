// A thing that a profile names by its words, its picture or its colour, and that is either there or not.
import { z } from 'zod';
import type { Reading } from '../core/bot.ts';
import type { Frame } from '../core/frame.ts';
import { areaOf } from '../core/geometry.ts';
import type { BotAssets } from './definition.ts';
import { rectSchema } from './schemas.ts';
import { colour, PRESENT, picture } from './script/locators.ts';
import { senseFor } from './script/senses.ts';
import type { WordReader } from './words.ts';

/** A colour must fill this share of its region in one patch, so that a speck or a letter of it is not the sign. */
const LEAST_COLOUR_SHARE = 0.05;

const words = z.string().trim().min(1);

export const signSchema = z
  .strictObject({
    text: words.regex(/[\p{L}\p{N}]/u, 'Give words. A mark such as ! needs a "picture" or a "colour".').optional(),
    picture: words.optional(),
    colour: z
      .string()
      .regex(/^#[\da-f]{6}$/i, 'Write it as "#e03c28".')
      .optional(),
    leastPixels: z.int().min(1).optional(),
    region: rectSchema,
  })
  .refine(
    (sign) => [sign.text, sign.picture, sign.colour].filter(Boolean).length === 1,
    'Give one of "text", "picture" and "colour".',
  );

export type Sign = z.output<typeof signSchema>;

/** Its value is `yes` while the sign shows. */
export type SignFinder = (frame: Frame) => Promise<Reading>;

async function finderOf(sign: Sign, assets: BotAssets, words: () => WordReader): Promise<SignFinder> {
  const { text, region } = sign;
  if (text) {
    words().prepare(text);
    return async (frame) => {
      const reading = await words().find(frame, text, region);
      return { ...reading, value: reading.value && PRESENT };
    };
  }
  const leastPixels = sign.leastPixels ?? Math.ceil(areaOf(region) * LEAST_COLOUR_SHARE);
  const { search } = sign.colour ? colour(sign.colour, { leastPixels }) : picture(String(sign.picture));
  const sense = await senseFor('sign', search as Parameters<typeof senseFor>[1], { assets, words });
  return async (frame) => (await sense(frame, region, false))[0];
}

/** A finder for each sign. Words in the same region are read once for all of them. */
export async function signFinders(signs: readonly Sign[], assets: BotAssets): Promise<SignFinder[]> {
  let reader: WordReader | undefined;
  const finders: SignFinder[] = [];
  for (const sign of signs) finders.push(await finderOf(sign, assets, () => (reader ??= assets.words())));
  return finders;
}
