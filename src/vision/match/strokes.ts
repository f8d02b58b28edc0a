import type { Point } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';

/** The filter reaches this far from its centre. */
const REACH = 2;
/** The filter's answer at a sharp corner of one level's contrast. */
const CORNER_GAIN = 9;
const CELL_PX = 6;
/** A template needs a corner of at least this contrast, in levels, to have strokes at all. */
const LEAST_CONTRAST = 24;
/** A tile may differ by this share of what is in it, plus a share of the template's busiest tile. */
const TILE_DIFFERENCE = { ofItself: 0.3, ofBusiest: 0.2 };
/** However bold the rest is, no tile may differ by more than a few corners of about 60 levels. */
const MOST_SPARE_ENERGY = 40 * 60 ** 2;
const MOST_SAMPLES = 600;
/** How far the mean colour on each side of the strokes may move, in levels. Dimming always shows on the light side. */
const LIGHT_SIDE = { levels: 8, share: 0.08, colour: 16 };
const DARK_SIDE = { levels: 30, share: 0, colour: 22 };
/** Blurring mixes the two sides, but keeps their mean. */
const BOTH_SIDES = { levels: 4, share: 0.08, colour: 6 };
/** Strokes that keep less of their strength than this are faded, and not just blurred. */
const LEAST_STRENGTH = 0.65;

interface Side {
  places: Point[];
  colour: number[];
  allowed: typeof LIGHT_SIDE;
}

type Sides = Record<'light' | 'dark' | 'both', Side>;

const greyAt = (data: Uint8Array, at: number): number => (77 * data[at] + 150 * data[at + 1] + 29 * data[at + 2]) >> 8;

/**
 * The mixed second derivative of grey. It answers to corners, curves and diagonals, which letters and icons are made
 * of, and not at all to shading or to a panel's straight edge, which change with the scenery.
 */
function cornersOf({ data, width: stride }: Image, at: Point, width: number, height: number): Float32Array {
  const across = new Int16Array(width * height);
  const row = new Uint8Array(width);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) row[x] = greyAt(data, ((at.y + y) * stride + at.x + x) * 4);
    for (let x = REACH; x < width - REACH; x++)
      across[y * width + x] = row[x + 2] - row[x - 2] + 2 * (row[x + 1] - row[x - 1]);
  }
  const corners = new Float32Array(width * height);
  for (let index = REACH * width; index < (height - REACH) * width; index++) {
    const near = across[index + width] - across[index - width];
    corners[index] = (across[index + 2 * width] - across[index - 2 * width] + 2 * near) / CORNER_GAIN;
  }
  return corners;
}

/** 1 where the filter reads only opaque pixels. */
function usablePixels({ data, width, height }: Image): Uint8Array {
  const usable = new Uint8Array(width * height).fill(1);
  for (let index = 0; index < usable.length; index++) {
    if (data[index * 4 + 3] === 255) continue;
    const [x, y] = [index % width, Math.floor(index / width)];
    for (let row = Math.max(0, y - REACH); row <= Math.min(height - 1, y + REACH); row++)
      usable.fill(0, row * width + Math.max(0, x - REACH), row * width + Math.min(width, x + REACH + 1));
  }
  return usable;
}

/** Grey, and how far red and blue stand from it. */
function meanColour({ data, width }: Image, at: Point, places: Point[]): number[] {
  let [grey, red, blue] = [0, 0, 0];
  for (const { x, y } of places) {
    const index = ((at.y + y) * width + at.x + x) * 4;
    grey += greyAt(data, index);
    red += data[index];
    blue += data[index + 2];
  }
  return [grey, red - grey, blue - grey].map((sum) => sum / Math.max(1, places.length));
}

/** The pixels about the strongest corners: the lightest of each, the darkest of each, and all of them. */
function sidesOf(picture: Image, corners: Float32Array, strongest: number): Sides {
  const { data, width } = picture;
  const strong = [...corners.keys()].filter((index) => Math.abs(corners[index]) >= strongest / 2);
  const step = Math.ceil(strong.length / MOST_SAMPLES);
  const offsets = [-REACH, 0, REACH].flatMap((down) => [-1, 0, 1].map((across) => down * width + across));
  const around = strong
    .filter((_, order) => order % step === 0)
    .map((index) => offsets.map((offset) => index + offset).sort((a, b) => greyAt(data, b * 4) - greyAt(data, a * 4)));
  const side = (indexes: number[], allowed: Side['allowed']): Side => {
    const places = indexes.map((index) => ({ x: index % width, y: Math.floor(index / width) }));
    return { places, allowed, colour: meanColour(picture, { x: 0, y: 0 }, places) };
  };
  const [lightest, darkest] = [0, offsets.length - 1].map((rank) => around.map((byLight) => byLight[rank]));
  return { light: side(lightest, LIGHT_SIDE), dark: side(darkest, DARK_SIDE), both: side(around.flat(), BOTH_SIDES) };
}

/** The letters and icons in a picture, to be known again when the scenery around them is not the same. */
export class Strokes {
  readonly #picture: Image;
  readonly #corners: Float32Array;
  readonly #usable: Uint8Array;
  readonly #sides: Sides | null;
  readonly #spareEnergy: number;

  constructor(picture: Image) {
    this.#picture = picture;
    this.#usable = usablePixels(picture);
    this.#corners = cornersOf(picture, { x: 0, y: 0 }, picture.width, picture.height).map(
      (corner, index) => corner * this.#usable[index],
    );
    const strongest = this.#corners.reduce((most, corner) => Math.max(most, Math.abs(corner)), 0);
    this.#sides = strongest >= LEAST_CONTRAST ? sidesOf(picture, this.#corners, strongest) : null;
    const busiest = this.#tiles(new Float32Array(this.#corners.length), 1).reduce(
      (most, tile) => Math.max(most, tile.energy),
      0,
    );
    this.#spareEnergy = Math.min(MOST_SPARE_ENERGY, TILE_DIFFERENCE.ofBusiest * busiest);
  }

  /** How well the strokes at a place agree, from 0 to 1. It is 0 if any is missing, added, dimmed or recoloured. */
  agreement(image: Image, at: Point, tolerance: number): number {
    const sides = this.#sides;
    const isKept = (side: Side): boolean => keepsColour(side, image, at, tolerance);
    if (!sides || !(isKept(sides.both) || (isKept(sides.light) && isKept(sides.dark)))) return 0;
    const seen = cornersOf(image, at, this.#picture.width, this.#picture.height);
    const strength = this.#strengthOf(seen);
    if (strength < LEAST_STRENGTH || strength > 1 / LEAST_STRENGTH) return 0;
    const tiles = this.#tiles(seen, 1 / strength);
    let [allDifference, allEnergy] = [0, 0];
    for (const { difference, energy } of tiles) {
      if (difference > tolerance * (TILE_DIFFERENCE.ofItself * energy + this.#spareEnergy)) return 0;
      allDifference += difference;
      allEnergy += energy;
    }
    return Math.max(0, Math.round((1 - allDifference / allEnergy) * 1e6) / 1e6);
  }

  /** How strongly the template's corners show in those that were seen, where 1 is as strongly as its own. */
  #strengthOf(seen: Float32Array): number {
    const wanted = this.#corners;
    let [shared, own] = [0, 0];
    for (let index = 0; index < wanted.length; index++) {
      shared += wanted[index] * seen[index];
      own += wanted[index] * wanted[index];
    }
    return shared / own;
  }

  /** Tiles are two cells a side and overlap, so that no small change is split between them. */
  #tiles(seen: Float32Array, gain: number): { difference: number; energy: number }[] {
    const { width, height } = this.#picture;
    const [wanted, usable] = [this.#corners, this.#usable];
    const [columns, rows] = [Math.ceil(width / CELL_PX) + 1, Math.ceil(height / CELL_PX) + 1];
    const [differences, energies] = [new Float64Array(columns * rows), new Float64Array(columns * rows)];
    for (let y = 0, index = 0; y < height; y++) {
      const rowStart = Math.floor(y / CELL_PX) * columns;
      for (let x = 0; x < width; x++, index++) {
        if (!usable[index]) continue;
        const cell = rowStart + Math.floor(x / CELL_PX);
        const change = wanted[index] - gain * seen[index];
        differences[cell] += change * change;
        energies[cell] += wanted[index] * wanted[index] + (gain * seen[index]) ** 2;
      }
    }
    const sum = (cells: Float64Array, at: number): number =>
      cells[at] + cells[at + 1] + cells[at + columns] + cells[at + columns + 1];
    return Array.from({ length: columns * (rows - 1) - 1 }, (_, at) => ({
      difference: sum(differences, at),
      energy: sum(energies, at),
    }));
  }
}

function keepsColour({ places, colour, allowed }: Side, image: Image, at: Point, tolerance: number): boolean {
  const [grey, red, blue] = meanColour(image, at, places).map((mean, channel) => Math.abs(mean - colour[channel]));
  return (
    grey <= tolerance * (allowed.levels + allowed.share * colour[0]) &&
    Math.max(red, blue) <= tolerance * allowed.colour
  );
}
