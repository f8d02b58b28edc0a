import type { Reading, Value } from '../../core/bot.ts';
import type { Frame } from '../../core/frame.ts';
import { formatRect, intersect, type Point, type Rect } from '../../core/geometry.ts';
import type { Rgb } from '../../vision/colour/colour.ts';
import type { Suffixes } from '../../vision/digits/text.ts';
import type { MatchOptions } from '../../vision/match/index.ts';
import { spellingOf } from '../../vision/text/spelling.ts';
import { rectSchema } from '../schemas.ts';
import type { TextOptions } from '../targets.ts';
import type { Cell, Row } from './parts.ts';

export const PRESENT = 'yes';

/** All that `game.read` can give. */
export type Readable = Value | Cell[][] | Row[];

/** Gives the matches, best first. With none, it gives one reading with no value that says why. */
export type Sense = (frame: Frame, region: Rect, wantsAll: boolean) => Reading[] | Promise<Reading[]>;

export type PictureOptions = Omit<MatchOptions, 'region' | 'near'>;

export interface NumberOptions {
  /** Boxes of one group share a taught font. The default is the locator's name. */
  group?: string;
  suffixes?: Suffixes;
}

export interface ColourOptions {
  /** In levels of each channel. The default is 30. */
  tolerance?: number;
  /** A smaller patch does not count. The default is 30. */
  leastPixels?: number;
}

export interface GridOptions<Key extends string> {
  rows: number;
  columns: number;
  /** What a cell may hold. Each is looked for within the cell. */
  cells: Record<Key, Locator>;
}

export interface RowsOptions {
  /** What a row's button is found by while it can be clicked, where that cannot be told without. */
  button?: Locator;
  suffixes?: Suffixes;
}

export type Side = 'left' | 'right' | 'above' | 'below';

export type Sought =
  | { kind: 'text'; phrase: string; options: TextOptions }
  | { kind: 'line' }
  | { kind: 'picture'; file: string; options: PictureOptions }
  | { kind: 'number'; isBox: boolean; options: NumberOptions }
  | { kind: 'colour'; rgb: Rgb; options: ColourOptions }
  | { kind: 'taught'; group: string; only?: string }
  | { kind: 'bar'; rgb: Rgb; options: Pick<ColourOptions, 'tolerance'> }
  | { kind: 'grid'; rows: number; columns: number; cells: Record<string, Search> }
  | { kind: 'rows'; button?: Search; suffixes?: Suffixes }
  | { kind: 'either'; looks: Search[] };

export type Search = Sought & {
  region?: Rect;
  nth?: number;
  beside?: { other: Search; side?: Side };
  offset?: Point;
};

function checkedRegion(region: Rect): Rect {
  const { x, y, width, height } = region ?? {};
  const { data } = rectSchema.safeParse({ x, y, width, height });
  if (data) return data;
  throw new RangeError(`${JSON.stringify(region)} is not a region. Give { x, y, width, height }.`);
}

/** The looks of an `or` that nothing has narrowed since, so that a chain of them is one list. */
const unlessNarrowed = (search: Search): Search[] =>
  search.kind === 'either' && Object.keys(search).length === 2 ? search.looks : [search];

/** What to look for. Each method gives a new locator. */
export class Locator<Read extends Readable = Value> {
  readonly search: Search;
  /** Only for the type that `game.read` gives. */
  declare readonly reads?: Read;

  constructor(search: Search) {
    this.search = search;
  }

  /** Only within this region. */
  in(region: Rect): Locator<Read> {
    return new Locator({ ...this.search, region: checkedRegion(region) });
  }

  /** The match at this place in reading order, counted from 0. The last is -1. */
  nth(index: number): Locator<Read> {
    if (!Number.isInteger(index)) throw new RangeError(`nth needs a whole number, not ${index}.`);
    return new Locator({ ...this.search, nth: index });
  }

  /** The match that is nearest to the other: on its row, or on the given side of it. */
  beside(other: Locator<Readable>, side?: Side): Locator<Read> {
    if (!(other instanceof Locator)) throw new TypeError("beside needs a locator, such as text('Sword').");
    return new Locator({ ...this.search, beside: { other: other.search, side } });
  }

  /** Found as this or as the other, such as one button in two themes, languages or versions. */
  or<Other extends Readable>(other: Locator<Other>): Locator<Read | Other> {
    if (!(other instanceof Locator)) throw new TypeError("or needs a locator, such as text('Quarry').");
    return new Locator({ kind: 'either', looks: [this.search, other.search].flatMap(unlessNarrowed) });
  }

  /** Acts this far from the match's middle. */
  offset(x: number, y: number): Locator<Read> {
    return new Locator({ ...this.search, offset: { x, y } });
  }
}

/** Whole words, in any letter case. A click needs the whole label. Given a box, it is whatever line of text stands there. */
export function text(phrase: string | Rect, options: TextOptions = {}): Locator<string> {
  if (typeof phrase === 'object') return new Locator<string>({ kind: 'line' }).in(phrase);
  if (typeof phrase !== 'string' || spellingOf(phrase).length === 0)
    throw new RangeError(`text needs words to look for, not ${JSON.stringify(phrase)}.`);
  return new Locator({ kind: 'text', phrase, options });
}

/** A picture in the profile's folder. Its value is `yes`. */
export function picture(file: string, options: PictureOptions = {}): Locator<string> {
  return new Locator({ kind: 'picture', file, options });
}

/** The number in a box, in the taught font if there is one. With no box, it is any number that stands as a word. */
export function number(box?: Rect, options: NumberOptions = {}): Locator<number> {
  const locator = new Locator<number>({ kind: 'number', isBox: box !== undefined, options });
  return box === undefined ? locator : locator.in(box);
}

function rgbOf(given: string | Rgb): Rgb {
  const rgb =
    typeof given === 'string'
      ? /^#(\w\w)(\w\w)(\w\w)$/
          .exec(given)
          ?.slice(1)
          .map((pair) => Number(`0x${pair}`))
      : given;
  if (rgb?.length !== 3 || !rgb.every((level) => level >= 0 && level <= 255))
    throw new RangeError(`${JSON.stringify(given)} is not a colour. Write it as '#e03c28'.`);
  return [rgb[0], rgb[1], rgb[2]];
}

/** A patch of one colour, given as `#rrggbb` or `[red, green, blue]`. Its value is `yes`. */
export function colour(given: string | Rgb, options: ColourOptions = {}): Locator<string> {
  return new Locator({ kind: 'colour', rgb: rgbOf(given), options });
}

/** The share of a bar that is filled with a colour, from 0 to 1. The box is the whole bar, and text may lie over it. */
export function bar(box: Rect, fill: string | Rgb, options: Pick<ColourOptions, 'tolerance'> = {}): Locator<number> {
  return new Locator<number>({ kind: 'bar', rgb: rgbOf(fill), options }).in(box);
}

/** A board of equal cells. Its value is rows of cells, each of which is a target. */
export function grid<Key extends string>(box: Rect, options: GridOptions<Key>): Locator<Cell<Key>[][]> {
  const [{ width, height }, { rows, columns, cells }] = [checkedRegion(box), options ?? {}];
  const fits = (count: number, px: number): boolean => Number.isInteger(count) && count >= 1 && count <= px / 2;
  if (!fits(rows, height) || !fits(columns, width))
    throw new RangeError(`a grid of ${width}x${height} pixels cannot have ${rows} rows and ${columns} columns.`);
  const kinds = Object.entries<Locator>(cells ?? {});
  if (kinds.length === 0 || !kinds.every(([key, one]) => key !== '' && one instanceof Locator))
    throw new TypeError("a grid needs a locator for each thing in it, as in cells: { gem: colour('#e03030') }.");
  const searches = Object.fromEntries(kinds.map(([key, { search }]) => [key, search]));
  return new Locator<Cell<Key>[][]>({ kind: 'grid', rows, columns, cells: searches }).in(box);
}

/** The rows of a list or a shop. Each is a target, with its words, its number and whether its button is enabled. */
export function rows(box: Rect, { button, suffixes }: RowsOptions = {}): Locator<Row[]> {
  if (button !== undefined && !(button instanceof Locator))
    throw new TypeError("the button of rows must be a locator, such as text('Buy').");
  return new Locator<Row[]>({ kind: 'rows', button: button?.search, suffixes }).in(box);
}

/** The taught class in a box. With `only`, it is there just while the box shows that class. */
export function taught(group: string, box: Rect, only?: string): Locator<string> {
  return new Locator<string>({ kind: 'taught', group, only }).in(box);
}

/** The looks of an `or`, each kept to the region of the whole. One that lies outside that is left out. */
export function looksWithin({ looks, region: whole }: Search & { kind: 'either' }): Search[] {
  return looks.flatMap((look) => {
    const region = whole && intersect(look.region ?? whole, whole);
    return region === null ? [] : { ...look, ...(region && { region }) };
  });
}

/** Each way in which it may be found. */
export const looksOf = (search: Search): Search[] =>
  search.kind === 'either' ? looksWithin(search).flatMap(looksOf) : [search];

/** A search, its looks, and each that it is narrowed by. */
export const partsOf = (search: Search): Search[] => [
  search,
  ...(search.kind === 'either' ? search.looks.flatMap(partsOf) : []),
  ...(search.kind === 'grid' ? Object.values(search.cells).flatMap(partsOf) : []),
  ...(search.kind === 'rows' && search.button ? partsOf(search.button) : []),
  ...(search.beside ? partsOf(search.beside.other) : []),
];

/** Whether it must search for text, which takes too long to do in every frame. */
export function isSlow(search: Search): boolean {
  return partsOf(search).some(
    (part) => part.kind === 'text' || part.kind === 'rows' || (part.kind === 'number' && !part.isBox),
  );
}

function describeSought(sought: Sought): string {
  switch (sought.kind) {
    case 'text':
      return `the text ${JSON.stringify(sought.phrase)}`;
    case 'line':
      return 'any text';
    case 'picture':
      return `the picture ${sought.file}`;
    case 'number':
      return 'a number';
    case 'colour':
      return `the colour ${sought.rgb.join(',')}`;
    case 'taught':
      return `${sought.only ?? 'any class'} of ${sought.group}`;
    case 'bar':
      return `a bar of the colour ${sought.rgb.join(',')}`;
    case 'grid':
      return `a grid of ${sought.rows} by ${sought.columns}`;
    case 'rows':
      return 'a list';
    case 'either':
      return sought.looks.map(describeSearch).join(' or ');
  }
}

export function describeSearch(search: Search): string {
  const { region, beside, nth } = search;
  const parts = [
    describeSought(search),
    region && `in ${formatRect(region)}`,
    beside && `beside ${describeSearch(beside.other)}`,
    nth !== undefined && `(match ${nth})`,
  ];
  return parts.filter(Boolean).join(' ');
}
