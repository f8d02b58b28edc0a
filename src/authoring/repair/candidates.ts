// With no play to show what a lost locator became, the things on screen that it most likely is.
import { distance } from 'fastest-levenshtein';
import type { WordReader } from '../../api/words.ts';
import type { Bot } from '../../core/bot.ts';
import { type Frame, PatchFrame } from '../../core/frame.ts';
import { centreOf, overlaps, type Point, wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { pictureTarget } from '../codegen/by-picture.ts';
import { textTarget } from '../codegen/by-text.ts';
import { locate } from '../codegen/locate.ts';
import type { Shot } from '../codegen/stills.ts';
import { phraseOf, type Target } from '../codegen/target.ts';
import type { Use } from './trial.ts';

const MOST_CANDIDATES = 5;
/** This far from its old place, a thing is half as likely. */
const HALF_WAY_PX = 120;
/** What the old version showed beside the locator is another control. */
const WAS_THERE = 0.2;

export function shotOf(frame: Frame): Shot {
  const image = frame.crop(wholeOf(frame.size)) as Image;
  return { ms: 0, image, frame: PatchFrame.of(image) };
}

const likenessOf = (a: string, b: string): number =>
  1 - distance(a.toLowerCase(), b.toLowerCase()) / Math.max(a.length, b.length);

/** The likeliest first. `uses` are where older recordings showed the locator. */
export async function candidatesFor(
  words: WordReader,
  bot: Bot,
  name: string,
  shot: Shot,
  uses: Use[],
): Promise<Target[]> {
  const miss = await (bot.seeField as NonNullable<Bot['seeField']>)(name, shot.frame);
  const places = [...uses, ...(miss.score > 0 ? [miss] : [])].map(({ region }) => centreOf(region));
  const pointOf = ({ x, y }: Point): Point => ({ x: Math.round(x), y: Math.round(y) });
  const targets: Target[] = [];
  for (const { region } of await words.lines(shot.frame)) {
    const target = await textTarget(words, shot, pointOf(centreOf(region)));
    if (target && !target.doubt) targets.push(target);
  }
  for (const at of places.map(pointOf)) {
    const target = pictureTarget([shot], at);
    if (target && !target.doubt && !targets.some(({ region }) => overlaps(region, target.region))) targets.push(target);
  }

  const [oldShot, oldWords] = [uses[0] && shotOf(uses[0].frame), String(uses[0]?.value ?? name)];
  const scores = new Map<Target, number>();
  for (const target of targets) {
    const [{ x, y }, phrase] = [centreOf(target.region), phraseOf(target)];
    const nearness = Math.max(0, ...places.map((at) => 1 / (1 + Math.hypot(at.x - x, at.y - y) / HALF_WAY_PX)));
    const isSameKind = (phrase === null) === (oldWords === 'yes');
    const score = nearness + Number(isSameKind) / 2 + (phrase === null ? 0 : likenessOf(phrase, oldWords));
    const before = oldShot && (await locate(words, target, oldShot));
    scores.set(target, before && !overlaps(before.region, uses[0].region) ? WAS_THERE * score : score);
  }
  return targets.sort((a, b) => (scores.get(b) as number) - (scores.get(a) as number)).slice(0, MOST_CANDIDATES);
}
