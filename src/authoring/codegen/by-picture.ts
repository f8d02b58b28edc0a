import {
  centreOf,
  contains,
  growRect,
  intersect,
  overlaps,
  type Point,
  type Rect,
  wholeOf,
} from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { type Control, controlAt, isWellInside } from '../../vision/controls/outline.ts';
import { match, matchAll, Template } from '../../vision/match/index.ts';
import { cutOut } from './outline.ts';
import type { Shot } from './stills.ts';
import type { Target } from './target.ts';

/** Half the side of each square that is tried, where a thing cannot be cut out. */
const SQUARES_PX = [20, 32, 48, 72];
/** In levels. */
const [UNSTEADY, LEAST_CONTRAST] = [20, 40];
const LEAST_STEADY_SHARE = 0.4;
const STEADY_MS = 300;
const SAME_THING = 0.8;
/** More are a pattern, such as an empty grid, in which a place is surer than a count. */
const MOST_TWINS = 12;
/** A thing that is wider than this may do something else in each part, as a slider does. */
const WIDE_PX = 100;
/** A control's outermost pixels are its border, or blend with what lies behind it. */
const RIM_PX = 4;

interface Cut {
  region: Rect;
  image: Image;
}

const opaque = ({ data }: Image): number[] =>
  [...Array(data.length / 4).keys()].filter((at) => data[4 * at + 3] === 255);

function hasPattern(image: Image): boolean {
  const pixels = opaque(image);
  return [0, 1, 2].some((channel) => {
    const levels = Uint8Array.from(pixels, (at) => image.data[4 * at + channel]).sort();
    return levels[Math.floor(levels.length * 0.98)] - levels[Math.floor(levels.length * 0.02)] >= LEAST_CONTRAST;
  });
}

/**
 * The frames in which the thing rested where it was clicked, from the first. The last of them show it under the pointer,
 * as a script will not see it, so its picture comes from the earliest.
 */
function restingShots(shots: readonly Shot[], { region, image }: Cut): Shot[] {
  const template = new Template(image);
  const isThere = (shot: Shot): boolean =>
    match(template, shot.image, { region, anyLight: true, threshold: SAME_THING }).found;
  const resting = shots.slice(Math.min(shots.length - 1, shots.findLastIndex((shot) => !isThere(shot)) + 1));
  // The very first may still be fading in.
  const looksAsNext = (shot: Shot, at: number): boolean =>
    at + 1 >= resting.length ||
    match(new Template(cropImage(shot.image, region)), resting[at + 1].image, { region, exact: true }).found;
  const steady = resting.slice(resting.findIndex(looksAsNext));
  return steady.filter(({ ms }) => ms <= steady[0].ms + STEADY_MS);
}

/** The cut as it first rested, without the pixels that kept changing. */
function steadied(cut: Cut, shots: readonly Shot[]): Cut {
  const [first, ...later] = shots.map(({ image }) => cropImage(image, cut.region));
  const data = first.data.map((level, at) => (at % 4 === 3 ? cut.image.data[at] : level));
  const still = { ...first, data: data.slice() };
  for (const other of later) {
    for (let at = 0; at < data.length; at++)
      if (at % 4 < 3 && Math.abs(other.data[at] - data[at]) > UNSTEADY) still.data[at | 3] = 0;
  }
  const isEnough = opaque(still).length >= LEAST_STEADY_SHARE * opaque(cut.image).length;
  return { ...cut, image: isEnough ? still : { ...first, data } };
}

/** `control` is the one that was clicked, if the picture is of a whole thing. A thing may hold several. */
function offsetIn(region: Rect, at: Point, control: Control | null): Point | undefined {
  const centre = centreOf(region);
  const offset = { x: Math.round(at.x - centre.x), y: Math.round(at.y - centre.y) };
  const isOneControl = control && isWellInside(control, centre);
  const matters = !isOneControl || Math.max(region.width, region.height) > WIDE_PX;
  return matters && Math.hypot(offset.x, offset.y) > 4 ? offset : undefined;
}

/** A picture of what was clicked that is found nowhere else. `shots` lead up to the click. */
export function pictureTarget(shots: readonly Shot[], at: Point, { onlyThings = false } = {}): Target | null {
  const { image: last } = shots[shots.length - 1];
  const point = { x: Math.min(at.x, last.width - 1), y: Math.min(at.y, last.height - 1) };
  const thing = cutOut(last, point);
  const control = controlAt(last, point);
  const cutOf = (region: Rect): Cut => ({ region, image: cropImage(last, region) });
  const squares = SQUARES_PX.map((reach) =>
    cutOf(intersect(growRect({ ...point, width: 0, height: 0 }, reach), wholeOf(last)) as Rect),
  );
  const face =
    control && Math.min(control.box.width, control.box.height) > 4 * RIM_PX
      ? cutOf(growRect(control.box, -RIM_PX))
      : null;
  // Whatever stands round an empty cell or a patch of ground may be elsewhere in the next game.
  const isBlank = !hasPattern((face ?? squares[0]).image);
  // A plain icon shows by its outline alone.
  const outlined = control && cutOf(intersect(growRect(control.box, RIM_PX), wholeOf(last)) as Rect);
  const cuts = [thing, ...(onlyThings ? [] : isBlank ? [outlined] : [face, ...squares])].filter((cut) => cut !== null);
  let fallback: Target | null = null;
  for (const rough of cuts) {
    if (rough !== thing && !hasPattern(rough.image)) continue;
    const resting = restingShots(shots, rough);
    const { region, image } = steadied(rough, resting);
    const found = matchAll(new Template(image), resting[0].image);
    const target = {
      known: { picture: image },
      region,
      offset: offsetIn(region, at, squares.includes(rough) ? null : control),
    };
    if (found.length === 1 && overlaps(found[0].region, region)) return target;
    if (
      fallback ||
      isBlank ||
      found.length > MOST_TWINS ||
      !found.some((one) => contains(growRect(region, 2), one.region))
    )
      continue;
    const nth = found.filter(({ region: { x, y } }) =>
      Math.abs(y - region.y) < region.height / 2 ? x < region.x - 2 : y < region.y,
    ).length;
    fallback = { ...target, nth, doubt: `this picture was there ${found.length} times, so it goes by their order` };
  }
  return fallback;
}
