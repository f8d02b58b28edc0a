// Each kind of locator, as a function from a frame to its matches.
import type { Reading } from '../../core/bot.ts';
import { formatRect, intersect, offsetRect, wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { filledShare } from '../../vision/colour/bar.ts';
import { blobsOf, LEAST_PIXELS, USUAL_TOLERANCE } from '../../vision/colour/blobs.ts';
import { DEFAULT_THRESHOLD, match, matchAll, Template } from '../../vision/match/index.ts';
import type { BotAssets } from '../definition.ts';
import { LastAnswers } from '../last-answers.ts';
import { notCaptured } from '../numbers.ts';
import type { WordReader } from '../words.ts';
import { gridSense } from './grid.ts';
import { looksOf, PRESENT, partsOf, type Search, type Sense, type Sought } from './locators.ts';
import { rowsSense } from './rows.ts';
import { textSense } from './text-sense.ts';

const HARD_TO_READ = 0.7;

export interface Tools {
  assets: BotAssets;
  words(): WordReader;
}

/** For a search of the region's pixels, whose matches are in those pixels. */
function inPixels({ reuseAnswers = true }: BotAssets, find: (image: Image, wantsAll: boolean) => Reading[]): Sense {
  const answers = new LastAnswers<Reading[]>(reuseAnswers);
  return (frame, region, wantsAll) => {
    const image = frame.crop(region);
    if (!image) return [notCaptured(region)];
    const found = answers.of(String(wantsAll), image, () => find(image, wantsAll));
    return found.map((one) => {
      const place = offsetRect(one.region, region);
      if (one.value !== null || one.score === 0) return { ...one, region: place };
      const reason = `the best candidate is ${formatRect(place)}, with a score of ${one.score.toFixed(2)}: ${one.reason}`;
      return { ...one, region: place, reason };
    });
  };
}

async function pictureSense({ file, options }: Sought & { kind: 'picture' }, assets: BotAssets): Promise<Sense> {
  const template = new Template(await assets.image(file));
  return inPixels(assets, (image, wantsAll) => {
    const all = wantsAll ? matchAll(template, image, options) : [];
    return (all.length > 0 ? all : [match(template, image, options)]).map(({ found, region, score, reason }) => ({
      value: found ? PRESENT : null,
      region,
      score,
      reason,
    }));
  });
}

function colourSense({ rgb, options }: Sought & { kind: 'colour' }, assets: BotAssets): Sense {
  const { tolerance = USUAL_TOLERANCE, leastPixels = LEAST_PIXELS } = options;
  return inPixels(assets, (image) => {
    const blobs = blobsOf(image, rgb, tolerance);
    const large = blobs.filter(({ pixels }) => pixels >= leastPixels);
    if (large.length > 0) return large.map(({ pixels: _, ...region }) => ({ value: PRESENT, region, score: 1 }));
    const { pixels, ...region } = blobs[0] ?? { x: 0, y: 0, width: image.width, height: image.height, pixels: 0 };
    const reason = `the largest patch has ${pixels} pixels, and ${leastPixels} are needed`;
    return [{ value: null, reason, region, score: pixels / leastPixels }];
  });
}

function numberSense(name: string, { isBox, options }: Sought & { kind: 'number' }, { assets, words }: Tools): Sense {
  const { group = name, suffixes } = options;
  const font = isBox && assets.hasFont(group) ? assets.numbers() : null;
  if (font) return (frame, region) => [font.read(frame, { name, group, region, suffixes, countdown: false })];
  const reader = words();
  if (isBox) return async (frame, region) => [await reader.number(frame, region, suffixes)];
  return async (frame, region) => {
    const found = await reader.numbers(frame, region, suffixes);
    return found.length > 0 ? found : [{ value: null, reason: 'there is no number', region, score: 0 }];
  };
}

function taughtSense(name: string, { group, only }: Sought & { kind: 'taught' }, assets: BotAssets): Sense {
  const classes = assets.classifier(group);
  if (only !== undefined && !classes.names.includes(only))
    assets.refuse(
      `the locator ${name} asks for the class "${only}"`,
      `Teach it, or use one of: ${classes.names.join(', ')}.`,
    );
  return (frame, region) => {
    const reading = classes.read(frame, { name, region });
    const isOther = only !== undefined && reading.value !== null && reading.value !== only;
    return [isOther ? { ...reading, value: null, reason: `it shows ${reading.value}` } : reading];
  };
}

/** For a locator inside another, which is given each region to look in. */
async function innerSense(name: string, search: Search, tools: Tools): Promise<Sense> {
  if (partsOf(search).some(({ beside, nth, offset }) => beside || offset || nth !== undefined))
    tools.assets.refuse(`within the locator ${name}, .nth(), .beside() or .offset() has no meaning`, 'Leave it out.');
  const looks = looksOf(search);
  const senses = await Promise.all(looks.map((look) => senseFor(name, look as never, tools)));
  return async (frame, region, wantsAll) => {
    const readings: Reading[] = [];
    for (const [at, sense] of senses.entries()) {
      const part = intersect(looks[at].region ?? region, region);
      if (part) readings.push(...(await sense(frame, part, wantsAll)));
    }
    return readings.filter(({ value }) => value !== null);
  };
}

export async function senseFor(
  name: string,
  sought: Exclude<Sought, { kind: 'either' }>,
  tools: Tools,
): Promise<Sense> {
  switch (sought.kind) {
    case 'text':
      return textSense(sought.phrase, sought.options, tools.words());
    case 'line': {
      const reader = tools.words();
      return async (frame, region) => [await reader.read(frame, region)];
    }
    case 'picture':
      return pictureSense(sought, tools.assets);
    case 'colour':
      return colourSense(sought, tools.assets);
    case 'number':
      return numberSense(name, sought, tools);
    case 'bar':
      return inPixels(tools.assets, (image) => {
        const value = filledShare(image, sought.rgb, sought.options.tolerance ?? USUAL_TOLERANCE);
        return [{ value, region: wholeOf(image), score: 1 }];
      });
    case 'grid':
      return gridSense(sought, (search) => innerSense(name, search, tools), tools.assets.reuseAnswers ?? true);
    case 'rows':
      return rowsSense(tools.words(), sought.button && (await innerSense(name, sought.button, tools)), sought.suffixes);
    case 'taught':
      return taughtSense(name, sought, tools.assets);
  }
}

/** A picture is judged by its score. Words are judged by their letters, and a score this low says that those were hard to read. */
export function leastScoreOf(search: Search): number | null {
  const scores = looksOf(search).flatMap((look) =>
    look.kind === 'picture' ? (look.options.threshold ?? DEFAULT_THRESHOLD) : look.kind === 'text' ? HARD_TO_READ : [],
  );
  return scores.length > 0 ? Math.max(...scores) : null;
}
