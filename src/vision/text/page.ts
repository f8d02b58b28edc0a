import { createHash } from 'node:crypto';
import { boundsOf, formatRect, growRect, intersect, type Rect, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import type { Character } from './characters.ts';
import { type FoundText, findInLine, nearlyHolds, spellingOf, wordsOf } from './find.ts';
import { lineOf, type TextLine } from './line.ts';
import type { TextModels } from './models.ts';

/** A picture is searched for text at about this many pixels, within the limits of scale below. */
const SEARCHED_PIXELS = 640 * 360;
const [LEAST_SCALE, MOST_SCALE] = [0.5, 2];
/** A web page's 13 px menus are lost below this scale, so it is kept while that costs no more than a 1080p frame. */
const [SMALL_TEXT_SCALE, MOST_SEARCHED_PIXELS] = [0.66, 960 * 540];
/** Boxes on one row that are closer than this share of their height are one line. */
const WIDEST_SPACE = 0.35;
/** Of a line's height, the least width of a character. */
const NARROWEST = 0.18;
/** A caption and its value may differ in size. */
const LEAST_SHARE_OF_A_ROW = 0.4;
/** Drawn out, a line gives up doubled letters and spaces that were lost. */
const SECOND_LOOK = 1.4;
const LINES_REMEMBERED = 500;

const bottomOf = ({ y, height }: Rect): number => y + height;
const rightOf = ({ x, width }: Rect): number => x + width;

function scaleFor({ width, height }: Image): number {
  const [usual, most] = [SEARCHED_PIXELS, MOST_SEARCHED_PIXELS].map((pixels) => Math.sqrt(pixels / (width * height)));
  return Math.max(LEAST_SCALE, Math.min(SMALL_TEXT_SCALE, most), Math.min(MOST_SCALE, usual));
}

function onOneRow(a: Rect, b: Rect, share = 0.6): boolean {
  return Math.min(bottomOf(a), bottomOf(b)) - Math.max(a.y, b.y) > share * Math.max(a.height, b.height);
}

/** Joins the pieces of each line, and puts the lines in reading order. */
function asLines(boxes: readonly Rect[]): Rect[] {
  const lines: Rect[] = [];
  for (const box of boxes.toSorted((a, b) => a.x - b.x)) {
    const at = lines.findIndex((line) => onOneRow(line, box) && box.x - rightOf(line) < WIDEST_SPACE * box.height);
    if (at < 0) lines.push(box);
    else lines[at] = boundsOf([lines[at], box]);
  }
  const rowOf = (line: Rect): number => (lines.find((other) => onOneRow(other, line)) as Rect).y;
  return lines.toSorted((a, b) => rowOf(a) - rowOf(b) || a.x - b.x);
}

/** Reads lines, and remembers them by their pixels, since most of a screen's text stays while the rest changes. */
export class LineMemory {
  readonly #models: TextModels;
  readonly #known: Map<string, Promise<Character[]>> | null;

  constructor(models: TextModels, reuseAnswers: boolean) {
    this.#models = models;
    this.#known = reuseAnswers ? new Map() : null;
  }

  read(crop: Image, squeeze: number): Promise<Character[]> {
    const key = createHash('sha1').update(`${crop.width} ${squeeze} `).update(crop.data).digest('base64');
    const characters = this.#known?.get(key) ?? this.#models.characters(crop, squeeze);
    this.#known?.delete(key);
    this.#known?.set(key, characters);
    if (this.#known && this.#known.size > LINES_REMEMBERED) this.#known.delete(this.#known.keys().next().value ?? '');
    return characters;
  }
}

/** The text of one picture. A line is read only once it is asked for. */
export class TextPage {
  readonly #image: Image;
  readonly #memory: LineMemory;
  readonly #boxes: Promise<Rect[]>;
  readonly #lines = new Map<string, Promise<TextLine>>();

  constructor(models: TextModels, image: Image, memory = new LineMemory(models, false)) {
    this.#image = image;
    this.#memory = memory;
    this.#boxes = models.boxes(image, scaleFor(image)).then(asLines);
  }

  /** In reading order. */
  async lines(): Promise<TextLine[]> {
    const lines = await Promise.all((await this.#boxes).map((box) => this.#line(box)));
    return lines.filter(({ text }) => text !== '');
  }

  /** The words of each row from left to right, however far apart they stand. */
  async rows(): Promise<FoundText[][]> {
    const rows: TextLine[][] = [];
    for (const line of await this.lines()) {
      const row = rows.find(([first]) => onOneRow(first.region, line.region, LEAST_SHARE_OF_A_ROW));
      if (row) row.push(line);
      else rows.push([line]);
    }
    return rows.map((row) => row.toSorted((a, b) => a.region.x - b.region.x).flatMap(wordsOf));
  }

  async findAll(phrase: string): Promise<FoundText[]> {
    return (await Promise.all((await this.#roomyBoxes(phrase)).map((box) => this.#findIn(box, phrase)))).flat();
  }

  /** In the shortest line that holds it, which is more often a button than a sentence about one. */
  async find(phrase: string): Promise<FoundText | null> {
    const boxes = await this.#roomyBoxes(phrase);
    for (const box of boxes.toSorted((a, b) => a.width / a.height - b.width / b.height)) {
      const [found] = await this.#findIn(box, phrase);
      if (found) return found;
    }
    return null;
  }

  async #roomyBoxes(phrase: string): Promise<Rect[]> {
    const { length } = spellingOf(phrase);
    return (await this.#boxes).filter(({ width, height }) => width >= NARROWEST * height * length);
  }

  async #findIn(box: Rect, phrase: string): Promise<FoundText[]> {
    const line = await this.#line(box);
    const found = findInLine(line, phrase);
    if (found.length > 0 || !nearlyHolds(line, phrase)) return found;
    const roomier = intersect(growRect(box, Math.ceil(box.height / 10)), wholeOf(this.#image)) ?? box;
    return findInLine(await this.#line(roomier, SECOND_LOOK), phrase);
  }

  #line(box: Rect, squeeze = 1): Promise<TextLine> {
    const key = `${formatRect(box)} ${squeeze}`;
    const line =
      this.#lines.get(key) ?? this.#memory.read(cropImage(this.#image, box), squeeze).then((read) => lineOf(read, box));
    this.#lines.set(key, line);
    return line;
  }
}

/** The box of the main line in a picture that is meant to hold one, or null if it holds no text. */
export async function mainLineBox(models: TextModels, image: Image): Promise<Rect | null> {
  const boxes = await models.boxes(image, Math.min(3, 64 / image.height, 2000 / image.width));
  if (boxes.length === 0) return null;
  const largest = boxes.reduce((a, b) => (b.width * b.height > a.width * a.height ? b : a));
  return boundsOf(boxes.filter((box) => onOneRow(box, largest)));
}

/** A picture of one line of text, with any margin. */
export async function readOneLine(models: TextModels, image: Image): Promise<TextLine> {
  const box = (await mainLineBox(models, image)) ?? wholeOf(image);
  return lineOf(await models.characters(cropImage(image, box)), box);
}
