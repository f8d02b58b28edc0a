// Where the control under a point ends. It errs on the small side, since two controls taken for one would pass a wrong click.
import {
  areaOf,
  boundsOf,
  centreOf,
  contains,
  gapBetween,
  growRect,
  holds,
  intersect,
  offsetRect,
  overlaps,
  type Point,
  type Rect,
  wholeOf,
} from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import type { Patch } from '../patches.ts';
import { type Hole, Surfaces } from './surfaces.ts';

/** In levels. The later ones find a button whose face is grainy. */
const EDGES = [8, 24, 48];
const [REACH_ACROSS, REACH_DOWN] = [640, 400];
/** A face stops short of its control's edge by a border and by the pixels that blend with it. */
const RIM_PX = 4;
const [ON_CAPTION_PX, ON_EDGE_PX] = [14, 3];
/** A face that is thicker than this, or has more of the picture, is a panel unless it bears a single caption. */
const [THICKEST_PX, LARGEST_SHARE] = [130, 0.25];
/** A plain shape up to this size is a thing, and a larger one is a field to place things on. */
const LARGEST_PLAIN_PX = 220;
/** An icon is one control, however many faces it is drawn with. */
const [LARGEST_ICON_PX, LONGEST_ICON] = [110, 1.6];
/** So is a button with a pattern all over it, up to this length. A longer one may be a bar of them. */
const LONGEST_PATTERNED_PX = 260;
const [SMALLEST_LETTER_PX, SMALLEST_CELL_PX] = [10, 24];

export interface Control {
  box: Rect;
  /** Something is written or drawn on it, as on a button or a link. */
  isCaptioned: boolean;
}

const pointBox = (at: Point): Rect => ({ ...at, width: 1, height: 1 });
const distanceTo = (at: Point, box: Rect): number => Math.hypot(...Object.values(gapBetween(pointBox(at), box)));
const nearestTo = <Box extends Rect>(at: Point, boxes: readonly Box[]): Box | undefined =>
  boxes.toSorted((a, b) => distanceTo(at, a) - distanceTo(at, b) || areaOf(a) - areaOf(b))[0];

/** The ticks or icons that begin a menu's rows stand closer than its words do, and must not join the rows into one. */
const areStackedIcons = (a: Rect, b: Rect): boolean =>
  Math.max(Math.abs(a.x - b.x), Math.abs(a.width - b.width)) <= 2 &&
  gapBetween(a, b).y > 0 &&
  b.width > SMALLEST_LETTER_PX;

/** Joins letters into words, and words and their icons into captions. */
function captionsOf(marks: readonly Rect[], across = 0.7, down = 0.2): Rect[] {
  const captions: { box: Rect; letterPx: number }[] = [];
  for (const mark of marks.toSorted((a, b) => a.x - b.x)) {
    const joined = captions.filter(({ box, letterPx }) => {
      const [gap, px] = [gapBetween(box, mark), Math.max(SMALLEST_LETTER_PX, Math.min(letterPx, mark.height))];
      return gap.x <= across * px && gap.y <= down * px && !areStackedIcons(box, mark);
    });
    for (const caption of joined) captions.splice(captions.indexOf(caption), 1);
    const letterPx = Math.max(mark.height, ...joined.map((caption) => caption.letterPx));
    captions.push({ box: boundsOf([mark, ...joined.map(({ box }) => box)]), letterPx });
  }
  return captions.map(({ box }) => box);
}

/** A bar or a row that bears several captions may be several controls, so it is cut halfway between them. */
function shareOf(face: Rect, captions: readonly Rect[], at: Point): Rect {
  const own = nearestTo(at, captions);
  let [left, top, right, bottom] = [face.x, face.y, face.x + face.width, face.y + face.height];
  for (const other of captions) {
    if (!own || other === own) continue;
    const [gap, a, b] = [gapBetween(own, other), centreOf(own), centreOf(other)];
    if (gap.x > gap.y && b.x > a.x) right = Math.min(right, other.x - gap.x / 2);
    else if (gap.x > gap.y) left = Math.max(left, own.x - gap.x / 2);
    else if (b.y > a.y) bottom = Math.min(bottom, other.y - gap.y / 2);
    else top = Math.max(top, own.y - gap.y / 2);
  }
  const [x, y] = [Math.round(left), Math.round(top)];
  return { x, y, width: Math.max(1, Math.round(right) - x), height: Math.max(1, Math.round(bottom) - y) };
}

class Outliner {
  readonly #surfaces: Surfaces;
  readonly #pictureArea: number;
  readonly #holes = new Map<Patch, Hole[]>();

  constructor(surfaces: Surfaces, pictureArea: number) {
    this.#surfaces = surfaces;
    this.#pictureArea = pictureArea;
  }

  outline(at: Point): Control | 'none' | 'grainy' {
    const near = this.#surfaces.near(at, ON_CAPTION_PX);
    const [face] = near.find(([one, apart]) => apart <= near[0][1] + ON_EDGE_PX && !this.#isGround(one)) ?? [];
    const thing = this.#thingAt(at);
    if (thing && this.#isOneControl(thing))
      return { box: thing, isCaptioned: face !== undefined && this.#holesIn(face).length > 0 };
    if (face) {
      const captions = this.#captionsOn(face);
      // A frame round one face is part of that control.
      const isFramed = thing && contains(growRect(face.box, 3 * RIM_PX), thing) && contains(thing, face.box);
      const box = shareOf(isFramed ? thing : growRect(face.box, RIM_PX), captions, at);
      return { box, isCaptioned: captions.length > 0 };
    }
    if (near.length > 0) return this.#wordsAt(at, near[0][0]) ?? 'none';
    return this.#surfaces.near(at, 2 * ON_CAPTION_PX).length > 0 ? 'none' : 'grainy';
  }

  #holesIn(face: Patch): Hole[] {
    if (!this.#holes.has(face)) this.#holes.set(face, this.#surfaces.holesIn(face));
    return this.#holes.get(face) as Hole[];
  }

  /** The lines of one button stand closer than those of a menu. */
  #captionsOn(face: Patch): Rect[] {
    return captionsOf(this.#holesIn(face), 0.9, 0.5);
  }

  #hasFace(box: Rect): boolean {
    return this.#surfaces.faces.some((face) => contains(box, face.box));
  }

  #isGround(face: Patch): boolean {
    const { box } = face;
    const share = areaOf(box) / this.#pictureArea;
    if (Math.min(box.width, box.height) <= THICKEST_PX && share <= LARGEST_SHARE) return false;
    if (!contains(wholeOf(this.#surfaces), growRect(box, 1))) return true;
    const [caption, other] = this.#captionsOn(face);
    if (!caption) return share > LARGEST_SHARE || Math.max(box.width, box.height) > LARGEST_PLAIN_PX;
    return other !== undefined || caption.height > THICKEST_PX / 2 || this.#hasFace(caption);
  }

  /** The smallest thing at the point that a background surrounds. */
  #thingAt(at: Point): Hole | undefined {
    const grounds = this.#surfaces.faces.filter((face) => contains(face.box, pointBox(at)) && this.#isGround(face));
    const things = grounds.flatMap((ground) => this.#holesIn(ground)).filter((box) => contains(box, pointBox(at)));
    return nearestTo(
      at,
      things.filter(({ width, height }) => Math.min(width, height) >= 2 * ON_CAPTION_PX),
    );
  }

  /** An icon, a patterned button or a disc, unless it is made of cells that are alike. */
  #isOneControl(thing: Hole): boolean {
    const inside = this.#surfaces.faces.filter((face) => contains(thing, face.box));
    const cells = inside
      .map(({ box }) => box)
      .filter(({ width, height }) => Math.min(width, height) >= SMALLEST_CELL_PX);
    const isAlike = (a: Rect, b: Rect): boolean =>
      Math.hypot(a.width - b.width, a.height - b.height) <= RIM_PX && !overlaps(a, b);
    const [shortest, longest] = [Math.min(thing.width, thing.height), Math.max(thing.width, thing.height)];
    const isDisc = longest < 1.1 * shortest && Math.abs(thing.pixels / areaOf(thing) - Math.PI / 4) < 0.05;
    if (isDisc) return true;
    if (cells.some((a) => cells.some((b) => isAlike(a, b)))) return false;
    const evenPixels = inside.reduce((sum, { members }) => sum + members.length, 0);
    const isPatterned = evenPixels < 0.15 * thing.pixels && shortest <= THICKEST_PX && longest <= LONGEST_PATTERNED_PX;
    return isPatterned || (longest <= LARGEST_ICON_PX && longest <= LONGEST_ICON * shortest);
  }

  /** A link, or a button with no face of its own: words on the background, with a margin round them. */
  #wordsAt(at: Point, ground: Patch): Control | null {
    const captions = captionsOf(
      this.#holesIn(ground).filter((box) => box.height <= THICKEST_PX / 2 && !this.#hasFace(box)),
    );
    const own = nearestTo(at, captions);
    const reach = Math.min(own?.height ?? 0, 2 * ON_CAPTION_PX);
    if (!own || distanceTo(at, own) > reach) return null;
    const around = growRect(own, reach);
    const neighbours = captions.filter((other) => intersect(growRect(around, reach), other));
    return { box: shareOf(around, neighbours, at), isCaptioned: true };
  }
}

/** The control at a point. Null on blank ground, and where nothing can be told from its background. */
export function controlAt(image: Image, point: Point): Control | null {
  const [x, y] = [Math.min(Math.round(point.x), image.width - 1), Math.min(Math.round(point.y), image.height - 1)];
  const reach = { x: x - REACH_ACROSS, y: y - REACH_DOWN, width: 2 * REACH_ACROSS, height: 2 * REACH_DOWN };
  const window = intersect(reach, wholeOf(image));
  if (!window || x < 0 || y < 0) return null;
  const part = cropImage(image, window);
  for (const edge of EDGES) {
    const outliner = new Outliner(new Surfaces(part, edge), image.width * image.height);
    const found = outliner.outline({ x: x - window.x, y: y - window.y });
    if (found === 'none') return null;
    if (found !== 'grainy') return { ...found, box: intersect(offsetRect(found.box, window), wholeOf(image)) as Rect };
  }
  return null;
}

/** Whether a click there is sure to go to this control. One on its rim may go to its neighbour. */
export function isWellInside({ box }: Control, { x, y }: Point): boolean {
  return holds(growRect(box, 1 - RIM_PX), { x, y });
}
