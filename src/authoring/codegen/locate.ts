// Finds a target with the very code that its script will use.
import type { BotAssets } from '../../api/definition.ts';
import { type Finder, finderFor } from '../../api/script/finder.ts';
import { type Locator, picture, type Search, text } from '../../api/script/locators.ts';
import { foundOf } from '../../api/script/look.ts';
import type { Found } from '../../api/script/state.ts';
import type { WordReader } from '../../api/words.ts';
import type { Size } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import type { Shot } from './stills.ts';
import type { Target } from './target.ts';

const finders = new WeakMap<Target, { search: Search; find: Finder }>();

/** A picture's file is its place in `pictures`. */
function locatorOf({ known, beside, nth, offset, or }: Target, pictures: Image[]): Locator {
  let locator: Locator =
    'phrase' in known
      ? text(known.phrase, known.options)
      : picture(String(pictures.push(known.picture) - 1), { exact: known.exact });
  if (beside) locator = locator.beside(text(beside.phrase), beside.side);
  if (nth !== undefined) locator = locator.nth(nth);
  if (offset) locator = locator.offset(offset.x, offset.y);
  return or ? locator.or(locatorOf(or, pictures)) : locator;
}

async function finderOf(words: WordReader, target: Target, size: Size): Promise<{ search: Search; find: Finder }> {
  const pictures: Image[] = [];
  const { search } = locatorOf(target, pictures);
  const assets = { image: async (file: string) => pictures[Number(file)] } as BotAssets;
  return { search, find: await finderFor('target', search, size, { assets, words: () => words }) };
}

/** Null if a script that waits for it would go on waiting. */
export async function locate(words: WordReader, target: Target, { frame }: Shot): Promise<Found | null> {
  const finder = finders.get(target) ?? (await finderOf(words, target, frame.size));
  finders.set(target, finder);
  const [reading] = await finder.find(frame);
  return reading.value === null ? null : foundOf('target', reading, finder.search);
}
