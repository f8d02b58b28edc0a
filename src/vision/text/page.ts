import { boundsOf, formatRect, intersect, offsetRect, type Rect, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { boxesOf, type Core, joinedAcrossCuts } from './boxes.ts';
import type { Character } from './characters.ts';
import { type FoundText, wordsOf } from './find.ts';
import type { LineReader } from './languages.ts';
import { lineOf, type TextLine } from './line.ts';
import type { TextModels } from './models.ts';
import { type Piece, piecesOf } from './pieces.ts';
import { Remembered } from './remembered.ts';

/** A picture is searched for text at about this many pixels, within the limits of scale below. */
const SEARCHED_PIXELS = 640 * 360;
const [LEAST_SCALE, MOST_SCALE] = [0.5, 2];
/** A web page's 13 px menus are lost below this scale, so it is kept while that costs no more than a 1080p frame. */
const [SMALL_TEXT_SCALE, MOST_SEARCHED_PIXELS] = [0.66, 960 * 540];
/** Boxes on one row that are closer than this share of their height are one line. */
const WIDEST_SPACE = 0.35;
/** A caption and its value may differ in size. */
const LEAST_SHARE_OF_A_ROW = 0.4;
/** At the detector's size, the least height of a huge title, and how many times smaller it is looked for. */
const [TITLE_PX, TITLE_SHRINK] = [56, 4];
const ANSWERS_REMEMBERED = 2000;

const bottomOf = ({ y, height }: Rect): number => y + height;
const rightOf = ({ x, width }: Rect): number => x + width;

function scaleFor({ width, height }: Image): number {
  const [usual, most] = [SEARCHED_PIXELS, MOST_SEARCHED_PIXELS].map((pixels) => Math.sqrt(pixels / (width * height)));
  return Math.max(LEAST_SCALE, Math.min(SMALL_TEXT_SCALE, most), Math.min(MOST_SCALE, usual));
}

function onOneRow(a: Rect, b: Rect, share = 0.6): boolean {
  return Math.min(bottomOf(a), bottomOf(b)) - Math.max(a.y, b.y) > share * Math.max(a.height, b.height);
}

const areaOf = (box: Rect | null): number => (box ? box.width * box.height : 0);
const isMostlyIn = (outer: Rect, box: Rect): boolean => areaOf(intersect(outer, box)) > areaOf(box) / 2;

/** Shrunk, a paragraph passes for a title. Its own lines are long and low, as no scrap of a title is. */
const isLineOf = (title: Rect, box: Rect): boolean =>
  isMostlyIn(title, box) && box.width > title.width / 2 && box.height < 0.55 * title.height;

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

/** The two networks, which are shown no pixels twice. */
export class PageReader {
  readonly #models: TextModels;
  readonly #cores: Remembered<Promise<Core[]>>;
  readonly #lines: Remembered<Promise<Character[]>>;

  constructor(models: TextModels, reuseAnswers: boolean) {
    this.#models = models;
    this.#cores = new Remembered(reuseAnswers ? ANSWERS_REMEMBERED : 0);
    this.#lines = new Remembered(reuseAnswers ? ANSWERS_REMEMBERED : 0);
  }

  /** The box of each line, in reading order. */
  async boxes(image: Image): Promise<Rect[]> {
    const scale = scaleFor(image);
    const [pieces, whole] = [piecesOf(image, scale), wholeOf(image)];
    const cores = await Promise.all(pieces.map((piece) => this.#coresIn(image, piece, scale)));
    const boxes = boxesOf(joinedAcrossCuts(cores), scale, image);
    if (!pieces.some(({ kept }) => kept.height * scale >= TITLE_PX)) return asLines(boxes);
    // A piece shows too little of a huge title, so those are looked for in a small copy of the whole picture.
    const small = scale / TITLE_SHRINK;
    const titles = boxesOf(await this.#coresIn(image, { seen: whole, kept: whole }, small), small, image).filter(
      (title) => title.height * scale >= TITLE_PX && !boxes.some((box) => isLineOf(title, box)),
    );
    return asLines([...titles, ...boxes.filter((box) => !titles.some((title) => isMostlyIn(title, box)))]);
  }

  characters(line: Image, squeeze: number, reader: LineReader): Promise<Character[]> {
    return this.#lines.of(line, `${squeeze} ${reader?.code}`, () => this.#models.characters(line, squeeze, reader));
  }

  async #coresIn(image: Image, { seen, kept }: Piece, scale: number): Promise<Core[]> {
    const [crop, within] = [cropImage(image, seen), offsetRect(kept, { x: -seen.x, y: -seen.y })];
    const cores = await this.#cores.of(crop, `${scale} ${formatRect(within)}`, () =>
      this.#models.cores(crop, scale, within),
    );
    return cores.map((core) => ({ ...core, x: core.x + seen.x * scale, y: core.y + seen.y * scale }));
  }
}

/** The text of one picture. A line is read only once it is asked for. */
export class TextPage {
  readonly image: Image;
  readonly boxes: Promise<Rect[]>;
  readonly #reader: PageReader;
  readonly #lines = new Map<string, Promise<TextLine>>();

  constructor(reader: PageReader, image: Image) {
    this.image = image;
    this.#reader = reader;
    this.boxes = reader.boxes(image);
  }

  line(box: Rect, reader: LineReader, squeeze = 1): Promise<TextLine> {
    const key = `${formatRect(box)} ${squeeze} ${reader?.code}`;
    const line =
      this.#lines.get(key) ??
      this.#reader.characters(cropImage(this.image, box), squeeze, reader).then((read) => lineOf(read, box));
    this.#lines.set(key, line);
    return line;
  }

  /** In reading order. */
  async lines(reader: LineReader = null, isWanted: (box: Rect) => boolean = () => true): Promise<TextLine[]> {
    const lines = await Promise.all((await this.boxes).filter(isWanted).map((box) => this.line(box, reader)));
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
