import { sharesLine } from '../../api/reading-order.ts';
import {
  allTargets,
  bestTarget,
  type Candidate,
  objectionsTo,
  type TextOptions,
  whyNoTarget,
} from '../../api/targets.ts';
import type { WordReader } from '../../api/words.ts';
import type { Reading } from '../../core/bot.ts';
import { centreOf, overlaps, type Point, type Rect, wholeOf } from '../../core/geometry.ts';
import { controlAt, isWellInside } from '../../vision/controls/outline.ts';
import { locate } from './locate.ts';
import { isOneSurface } from './outline.ts';
import type { Shot } from './stills.ts';
import { distanceTo, pixelsTo, type Target } from './target.ts';

const SURE = 0.8;
/** In heights of the text: how far a button or a row reaches beside its caption, and above or below it. */
const [REACH_ACROSS, REACH_DOWN] = [5, 1];
const MOST_WORDS = 5;
/** So many of the nearest or the largest lines are tried as landmarks. */
const MOST_LANDMARKS = 4;

/** A line's longest run of words. A number in a caption is likely to change. */
export function phraseIn({ value, score }: Reading<string>): string | null {
  const runs = String(value).match(/\p{L}[\p{L}\p{M}' -]*\p{L}/gu) ?? [];
  const [longest] = runs.toSorted((a, b) => b.length - a.length);
  // Two small letters are likelier to be what is left of a word that was misread.
  const isWord = longest && (longest.length > 2 || (longest === String(value).trim() && !/^\p{Ll}/u.test(longest)));
  return isWord && score >= SURE ? longest.split(' ').slice(0, MOST_WORDS).join(' ') : null;
}

function isCaptionFor(at: Point, { region }: Reading, { image }: Shot): boolean {
  const { x, y } = distanceTo(at, region);
  if (x > REACH_ACROSS * region.height || y > REACH_DOWN * region.height) return false;
  const nearest = { x: at.x + (at.x < region.x ? x : -x), y: at.y + (at.y < region.y ? y : -y) };
  return isOneSurface(image, at, nearest);
}

const nearestFirst = (lines: Reading<string>[], at: Point): Reading<string>[] =>
  lines.toSorted((a, b) => pixelsTo(at, a.region) - pixelsTo(at, b.region));

/** One of several like buttons, by the title of its row or its card, which follows it when the order changes. */
async function besideTitle(words: WordReader, shot: Shot, twin: Target, phrase: string): Promise<Target | null> {
  const { region } = twin;
  const titles = nearestFirst(await words.lines(shot.frame), centreOf(region)).filter(
    (line) => ![null, phrase].includes(phraseIn(line)),
  );
  const onRow = titles.filter((line) => sharesLine(line.region, region));
  for (const title of new Set([...onRow.slice(0, MOST_LANDMARKS), ...titles.slice(0, MOST_LANDMARKS)])) {
    for (const side of [undefined, 'below'] as const) {
      const target = { ...twin, beside: { phrase: phraseIn(title) as string, side } };
      const found = await locate(words, target, shot);
      if (found && !found.notATarget && overlaps(found.region, region)) return target;
    }
  }
  return null;
}

/** The words on what was clicked, if it has any. */
export async function textTarget(words: WordReader, shot: Shot, at: Point): Promise<Target | null> {
  const lines = await words.lines(shot.frame);
  const [line] = nearestFirst(lines, at).filter((one) => isCaptionFor(at, one, shot));
  let phrase = line && phraseIn(line);
  if (!phrase) return null;
  const isOwn = ({ region }: Reading): boolean => overlaps(region, line.region);
  const find = (options: TextOptions, sought = phrase as string): Promise<Candidate[]> =>
    words.candidates(shot.frame, sought, wholeOf(shot.frame.size), options);
  let own = (await find({ part: true })).find(({ reading }) => isOwn(reading));
  if (!own) return null;
  // A caption of two lines is one label, and two rows of a menu are not.
  const label = own.fit === 'part' && phraseIn({ ...line, value: own.label });
  const whole = label === own.label && (await find({}, label)).find(({ reading }) => isOwn(reading));
  const control = whole && controlAt(shot.image, at);
  if (whole && control && isWellInside(control, centreOf(whole.reading.region))) [own, phrase] = [whole, whole.label];
  // The person clicked it, so it can be clicked as it looks.
  const options = { ...(own.fit === 'part' && { part: true }), ...(own.faintness && { faint: true }) };
  const candidates = await find(options);
  const target = { known: { phrase, options }, region: own.reading.region };
  const [best, all] = [bestTarget(candidates, options), allTargets(candidates, options)];
  // A twin that is disabled now may not be next time.
  const hasTwin = all.some((other) => !isOwn(other) && objectionsTo(other).faintness);
  if (isOwn(best) && !whyNoTarget(best) && !hasTwin) return target;
  return (
    (await besideTitle(words, shot, target, phrase)) ?? {
      ...target,
      nth: all.findIndex(isOwn),
      doubt: `these words were there ${all.length} times, so it goes by their order`,
    }
  );
}

/**
 * The largest words that are on this screen and not on the other, by which a script can tell the two apart. A line with
 * a number in it is left out, as the next game will have another.
 */
export async function landmarks(words: WordReader, shot: Shot, other: Shot | null, except?: Rect): Promise<Target[]> {
  const size = ({ region }: Reading): number => Math.round(region.height / 6);
  const lines = (await words.lines(shot.frame))
    .filter((line) => phraseIn(line) !== null && !/\d/.test(String(line.value)))
    .filter(({ region }) => !except || !overlaps(region, except))
    .sort((a, b) => size(b) - size(a));
  const own: Target[] = [];
  for (const line of lines) {
    const target = { known: { phrase: phraseIn(line) as string }, region: line.region };
    if (own.length < MOST_LANDMARKS && !(other && (await locate(words, target, other)))) own.push(target);
  }
  const found: Target[] = [];
  for (const target of own) if (await locate(words, target, shot)) found.push(target);
  return found;
}

/** A point on blank ground, as measured from each of the nearest words. */
export async function fromLandmarks(words: WordReader, shot: Shot, at: Point): Promise<Target[]> {
  const lines = nearestFirst(await words.lines(shot.frame), at).filter((line) => phraseIn(line) !== null);
  const targets: Target[] = [];
  for (const line of lines.slice(0, MOST_LANDMARKS)) {
    const target = { known: { phrase: phraseIn(line) as string }, region: line.region };
    const found = await locate(words, target, shot);
    if (found && !found.notATarget) targets.push({ ...target, offset: { x: at.x - found.x, y: at.y - found.y } });
  }
  return targets;
}
