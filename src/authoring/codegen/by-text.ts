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
import { overlaps, type Point, wholeOf } from '../../core/geometry.ts';
import { isOneSurface } from './outline.ts';
import type { Shot } from './stills.ts';
import { distanceTo, type Target } from './target.ts';

const SURE = 0.8;
/** In heights of the text: how far a button or a row reaches beside its caption, and above or below it. */
const [REACH_ACROSS, REACH_DOWN] = [5, 1];
const MOST_WORDS = 5;

/** A line's longest run of words. A number in a caption is likely to change. */
export function phraseIn({ value, score }: Reading<string>): string | null {
  const runs = String(value).match(/\p{L}[\p{L}\p{M}' -]*\p{L}/gu) ?? [];
  const [longest] = runs.toSorted((a, b) => b.length - a.length);
  const isWord = longest && (longest.length > 2 || longest === String(value).trim());
  return isWord && score >= SURE ? longest.split(' ').slice(0, MOST_WORDS).join(' ') : null;
}

function isCaptionFor(at: Point, { region }: Reading, { image }: Shot): boolean {
  const { x, y } = distanceTo(at, region);
  if (x > REACH_ACROSS * region.height || y > REACH_DOWN * region.height) return false;
  const nearest = { x: at.x + (at.x < region.x ? x : -x), y: at.y + (at.y < region.y ? y : -y) };
  return isOneSurface(image, at, nearest);
}

/** The words on what was clicked, if it has any. */
export async function textTarget(words: WordReader, shot: Shot, at: Point): Promise<Target | null> {
  const apart = ({ region }: Reading): number => Math.hypot(...Object.values(distanceTo(at, region)));
  const lines = await words.lines(shot.frame);
  const [line] = lines.filter((one) => isCaptionFor(at, one, shot)).sort((a, b) => apart(a) - apart(b));
  const phrase = line && phraseIn(line);
  if (!phrase) return null;
  const isOwn = ({ region }: Reading): boolean => overlaps(region, line.region);
  const find = (options: TextOptions): Promise<Candidate[]> =>
    words.candidates(shot.frame, phrase, wholeOf(shot.frame.size), options);
  const own = (await find({ part: true })).find(({ reading }) => isOwn(reading));
  if (!own) return null;
  // The person clicked it, so it can be clicked as it looks.
  const options = { ...(own.fit === 'part' && { part: true }), ...(own.faintness && { faint: true }) };
  const candidates = await find(options);
  const target = { known: { phrase, options }, region: own.reading.region };
  const [best, all] = [bestTarget(candidates, options), allTargets(candidates, options)];
  // A twin that is disabled now may not be next time.
  const hasTwin = all.some((other) => !isOwn(other) && objectionsTo(other).faintness);
  if (isOwn(best) && !whyNoTarget(best) && !hasTwin) return target;
  return {
    ...target,
    nth: all.findIndex(isOwn),
    doubt: `these words were there ${all.length} times, so it goes by their order; beside() may be surer`,
  };
}

/** The largest words that are on this screen and were not on the one before, by which a script can tell that it has come. */
export async function landmark(words: WordReader, shot: Shot, before: Shot | null): Promise<Target | null> {
  const lines = (await words.lines(shot.frame)).filter((line) => phraseIn(line) !== null);
  const size = ({ region }: Reading): number => Math.round(region.height / 6);
  for (const line of lines.toSorted((a, b) => size(b) - size(a))) {
    const phrase = phraseIn(line) as string;
    const wasThere = before && (await words.find(before.frame, phrase)).value !== null;
    if (!wasThere && (await words.find(shot.frame, phrase)).value !== null)
      return { known: { phrase }, region: line.region };
  }
  return null;
}
