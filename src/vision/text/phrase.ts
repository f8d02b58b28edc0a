// Finds a phrase on a page, on one line or wrapped over a few.
import { boundsOf, centreOf, growRect, intersect, overlaps, type Rect, wholeOf } from '../../core/geometry.ts';
import { isDivided, isOnButton } from '../controls/borders.ts';
import { toneDistance, tonesOf } from '../controls/faintness.ts';
import { type FoundText, nearlyHolds, partOf, type Span, spansOf } from './find.ts';
import type { LineReader } from './languages.ts';
import { isUnspaced, type TextLine } from './line.ts';
import { hasNumeral, withNumeralsCounted } from './numerals.ts';
import type { TextPage } from './page.ts';
import { spellingOf } from './spelling.ts';
import { type Fit, fitIn } from './whole-label.ts';

/** In heights of a line: the least and most width of a character, and the most that a label's numbers take. */
const [NARROWEST, WIDEST, NUMBERS] = [0.18, 0.9, 6];
/** Drawn out, a line gives up doubled letters and spaces that were lost. */
const SECOND_LOOK = 1.4;
const MOST_LINES = 3;
/** In heights: how far apart the lines of one label stand, and how far their middles or starts differ. */
const [LEADING, ALIGNED] = [0.45, 0.7];
const [LIKE_HEIGHT, SAME_INK] = [1.5, 40];

export interface Match extends FoundText {
  fit: Fit;
  /** All of the label that it stands in. */
  label: string;
  /** The box of that label's lines, and the height of one. */
  lines: Rect;
  linePx: number;
}

const lengthOf = (boxes: readonly Rect[]): number => boxes.reduce((sum, { width, height }) => sum + width / height, 0);
const digitsOf = ({ text }: TextLine): string => text.replace(/\D/g, '');

/** Whether the line in this box is long enough to hold the phrase. */
export const hasRoomFor = (phrase: string, ...boxes: Rect[]): boolean =>
  lengthOf(boxes) >= NARROWEST * spellingOf(phrase).length;

function wrapsInto(upper: Rect, lower: Rect): boolean {
  const [least, most] = [Math.min(upper.height, lower.height), Math.max(upper.height, lower.height)];
  const blank = lower.y - upper.y - upper.height;
  const shift = Math.min(Math.abs(centreOf(upper).x - centreOf(lower).x), Math.abs(upper.x - lower.x));
  return blank > -least / 2 && blank <= LEADING * most && most <= LIKE_HEIGHT * least && shift <= ALIGNED * most;
}

class PhraseSearch {
  readonly #page: TextPage;
  readonly #boxes: Rect[];
  readonly #phrase: string;
  readonly #reader: LineReader;

  constructor(page: TextPage, boxes: Rect[], phrase: string, reader: LineReader) {
    [this.#page, this.#boxes, this.#phrase, this.#reader] = [page, boxes, phrase, reader];
  }

  /** Each line, and each run of lines, that could hold the phrase. The shortest come first. */
  places(): Rect[][] {
    const parts = this.#phrase.trim().split(/\s+/).length + [...this.#phrase].filter(isUnspaced).length;
    const places = this.#boxes.map((box) => [box]);
    for (const run of places) {
      const last = run[run.length - 1];
      if (run.length >= Math.min(MOST_LINES, parts)) continue;
      for (const next of this.#boxes)
        if (wrapsInto(last, next) && !isDivided(this.#page.image, last, next)) places.push([...run, next]);
    }
    return places.filter((run) => hasRoomFor(this.#phrase, ...run)).sort((a, b) => lengthOf(a) - lengthOf(b));
  }

  async matchesIn(run: Rect[]): Promise<Match[]> {
    const matches = run.length === 1 ? await this.#inOneLine(run[0]) : await this.#acrossLines(run);
    for (const match of matches) {
      const label = match.fit !== 'part' && (await this.#longerLabel(match.label, run));
      if (label) Object.assign(match, { fit: 'part', label });
    }
    return matches;
  }

  async #read(box: Rect, squeeze: number): Promise<TextLine> {
    const line = await this.#page.line(box, this.#reader, squeeze);
    return hasNumeral(this.#phrase) ? withNumeralsCounted(line, this.#page.image) : line;
  }

  async #inOneLine(box: Rect): Promise<Match[]> {
    const line = await this.#lineToTrust(box);
    return spansOf(line.letters, this.#phrase).map((span) => ({
      ...partOf(line, ...span),
      ...fitIn(line, span),
      lines: box,
      linePx: box.height,
    }));
  }

  /** The network drops one of two like characters far more often than it adds one, so the longer reading counts. */
  async #lineToTrust(box: Rect): Promise<TextLine> {
    const first = await this.#read(box, 1);
    const holds = spansOf(first.letters, this.#phrase).length > 0;
    const hasNumber = /\d/.test(this.#phrase) || hasNumeral(this.#phrase);
    if (holds ? !hasNumber : !nearlyHolds(first, this.#phrase)) return first;
    const roomier = intersect(growRect(box, Math.ceil(box.height / 10)), wholeOf(this.#page.image)) ?? box;
    const second = await this.#read(roomier, SECOND_LOOK);
    const gain = second.letters.length - first.letters.length;
    if (holds) return gain > 0 && nearlyHolds(second, this.#phrase) ? second : first;
    return gain > 0 || (gain === 0 && (!hasNumber || digitsOf(second) === digitsOf(first))) ? second : first;
  }

  async #acrossLines(run: Rect[]): Promise<Match[]> {
    const lines = await Promise.all(run.map((box) => this.#read(box, 1)));
    const letters = lines.flatMap((line) => line.letters.map((one, at) => (at ? one : { ...one, isAfterSpace: true })));
    const [first, last] = [lines[0], lines[lines.length - 1]];
    const lastStart = letters.length - last.letters.length;
    const [span] = spansOf(letters, this.#phrase).filter(([from, to]) => from < first.letters.length && to > lastStart);
    if (!span || lines.some(({ text }) => text === '')) return [];
    const spanIn = (line: TextLine): Span => [
      line === first ? span[0] : 0,
      line === last ? span[1] - lastStart : line.letters.length,
    ];
    const [parts, fits] = [
      lines.map((line) => partOf(line, ...spanIn(line))),
      lines.map((line) => fitIn(line, spanIn(line))),
    ];
    return [
      {
        text: parts.map(({ text }) => text).join(' '),
        region: boundsOf(parts.map(({ region }) => region)),
        score: Math.min(...parts.map(({ score }) => score)),
        fit: (['part', 'numbered'] as const).find((worst) => fits.some(({ fit }) => fit === worst)) ?? 'whole',
        label: fits.map(({ label }) => label).join(' '),
        lines: boundsOf(run),
        linePx: run[0].height,
      },
    ];
  }

  /** The label with its other line, if the same button has more words in the same ink. A line with a number is a price. */
  async #longerLabel(label: string, run: Rect[]): Promise<string | null> {
    const { image } = this.#page;
    for (const other of this.#boxes) {
      const isAbove = wrapsInto(other, run[0]);
      const [upper, lower] = isAbove ? [other, run[0]] : [run[run.length - 1], other];
      if (!wrapsInto(upper, lower) || isDivided(image, upper, lower)) continue;
      if (!isOnButton(image, boundsOf([other, ...run]), other.height)) continue;
      if (toneDistance(tonesOf(image, upper).ink, tonesOf(image, lower).ink) > SAME_INK) continue;
      const { text } = await this.#page.line(other, this.#reader);
      if (/\p{L}{2}/u.test(text) && !/\d/.test(text)) return isAbove ? `${text} ${label}` : `${label} ${text}`;
    }
    return null;
  }
}

/**
 * The phrase's matches, those in the shortest lines first. Reading takes time, so with `first` it ends at one match. With `labels`
 * it ends at lines that are too long to say only this, once it has such a line.
 */
export async function findPhrase(
  page: TextPage,
  phrase: string,
  readers: readonly LineReader[],
  wanted: 'first' | 'labels' | 'all',
): Promise<Match[]> {
  const matches: Match[] = [];
  const longestLabel = WIDEST * spellingOf(phrase).length + NUMBERS;
  for (const reader of readers) {
    const search = new PhraseSearch(page, await page.boxes, phrase, reader);
    for (const run of search.places()) {
      if (wanted === 'first' && matches.length > 0) return matches;
      if (wanted === 'labels' && lengthOf(run) > longestLabel && matches.some(({ fit }) => fit !== 'part')) break;
      const isNew = ({ region }: Match): boolean =>
        !matches.some((known) => overlaps(known.region, { ...centreOf(region), width: 1, height: 1 }));
      matches.push(...(await search.matchesIn(run)).filter(isNew));
    }
  }
  return matches;
}
