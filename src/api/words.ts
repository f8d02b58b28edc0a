import type { Reading } from '../core/bot.ts';
import { InputError } from '../core/errors.ts';
import type { Frame } from '../core/frame.ts';
import { formatRect, offsetRect, type Rect, scaleRect, wholeOf } from '../core/geometry.ts';
import type { Image } from '../core/image.ts';
import { isOnButton } from '../vision/controls/borders.ts';
import { faintnessOf, type Lighting, lightingOf, tonesOf } from '../vision/controls/faintness.ts';
import { parseNumber, type Suffixes } from '../vision/digits/text.ts';
import type { FoundText } from '../vision/text/find.ts';
import { type LineReader, type ReadersFor, readersFrom } from '../vision/text/languages.ts';
import type { TextLine } from '../vision/text/line.ts';
import type { TextModels } from '../vision/text/models.ts';
import { numbersIn } from '../vision/text/number-guess.ts';
import { type NumberSeen, readNumber } from '../vision/text/numbers/read.ts';
import { PageReader, readOneLine, TextPage } from '../vision/text/page.ts';
import { findPhrase, hasRoomFor, type Match } from '../vision/text/phrase.ts';
import { spellingOf } from '../vision/text/spelling.ts';
import { LastAnswers } from './last-answers.ts';
import { notCaptured } from './numbers.ts';
import { inReadingOrder } from './reading-order.ts';
import type { Candidate, TextOptions } from './targets.ts';

const LINES_IN_A_REASON = 12;
const REGIONS_REMEMBERED = 64;

/** A region's pixels as they were captured, which may be finer than the bot's, and the way back from them. */
interface View {
  key: string;
  image: Image;
  toFrame(found: FoundText): Reading<string>;
}

function viewOf(frame: Frame, region: Rect): View | null {
  const finer = frame.unscaled && frame.unscaled.size.width > frame.size.width ? frame.unscaled : frame;
  const image = finer.crop(scaleRect(region, frame.size, finer.size)) ?? frame.crop(region);
  if (!image) return null;
  const toFrame = ({ text, region: box, score }: FoundText): Reading<string> => ({
    value: text,
    region: offsetRect(scaleRect(box, image, region, true), region),
    score: Math.round(score * 1000) / 1000,
    source: 'ocr',
  });
  return { key: formatRect(region), image, toFrame };
}

const READERS_HERE = readersFrom('.', (cause, nextStep) => {
  throw new InputError(process.cwd(), cause, nextStep);
});

/** Finds and reads words. A region is the whole frame unless it is given, and one that is unchanged costs nothing. */
export class WordReader {
  readonly #models: TextModels;
  readonly #reader: PageReader;
  readonly #readersFor: ReadersFor;
  readonly #readers = new Map<string, LineReader[]>();
  readonly #pages: LastAnswers<TextPage>;
  readonly #singleLines: LastAnswers<Promise<TextLine>>;
  readonly #guesses: LastAnswers<Promise<NumberSeen | null>>;

  constructor(models: TextModels, reuseAnswers: boolean, readersFor: ReadersFor = READERS_HERE) {
    this.#models = models;
    this.#reader = new PageReader(models, reuseAnswers);
    this.#readersFor = readersFor;
    this.#pages = new LastAnswers(reuseAnswers, REGIONS_REMEMBERED);
    this.#guesses = new LastAnswers(reuseAnswers, REGIONS_REMEMBERED);
    this.#singleLines = new LastAnswers(reuseAnswers, REGIONS_REMEMBERED);
  }

  /** Loads any language pack that a phrase needs, or refuses it with the command that installs one. */
  prepare(phrase: string): void {
    this.#readersOf(phrase);
  }

  /** The phrase and its box, as whole words in any letter case. A miss says what was read instead. */
  async find(frame: Frame, phrase: string, region: Rect = wholeOf(frame.size)): Promise<Reading<string>> {
    const readers = this.#readersOf(phrase);
    const view = viewOf(frame, region);
    if (!view) return notCaptured(region);
    const page = this.#pageOf(view);
    const [found] = await findPhrase(page, phrase, readers, 'first');
    if (found) return { ...view.toFrame(found), value: phrase };
    const read = (await page.lines(readers[0])).map(({ text }) => text);
    const shown = read.slice(0, LINES_IN_A_REASON).map((text) => JSON.stringify(text));
    if (read.length > shown.length) shown.push(`${read.length - shown.length} more lines`);
    const instead = read.length > 0 ? `it reads ${shown.join(', ')}` : 'there is no text';
    return { value: null, reason: `"${phrase}" is not there: ${instead}`, region, score: 0, detail: { read } };
  }

  /** Every place where the phrase stands, in reading order. */
  async findAll(frame: Frame, phrase: string, region: Rect = wholeOf(frame.size)): Promise<Reading<string>[]> {
    return (await this.#matches(viewOf(frame, region), phrase, 'all')).map(({ reading }) => reading);
  }

  /** The places that a click on the phrase could be meant for, in reading order. */
  async candidates(frame: Frame, phrase: string, region: Rect, { part }: TextOptions): Promise<Candidate[]> {
    const view = viewOf(frame, region);
    const matches = await this.#matches(view, phrase, part ? 'all' : 'labels');
    if (!view || matches.length === 0) return [];
    // What lies outside the region tells a dimmed screen from a dark one.
    const whole = frame.crop(wholeOf(frame.size));
    const [image, corner] = whole
      ? [whole, { x: 0, y: 0 }]
      : [frame.crop(region) as Image, { x: -region.x, y: -region.y }];
    const inImage = (box: Rect): Rect =>
      offsetRect(offsetRect(scaleRect(box, view.image, region, true), region), corner);
    let lighting: Lighting | undefined;
    return matches.map(({ reading, label, fit, lines, linePx }) => {
      const box = offsetRect(reading.region, corner);
      const tones = tonesOf(image, box);
      return {
        reading,
        label,
        fit,
        faintness: faintnessOf(tones, box, () => (lighting ??= lightingOf(image))),
        ground: tones.ground,
        isOnButton: () => isOnButton(image, inImage(lines), (linePx * region.height) / view.image.height),
      };
    });
  }

  /** Every line of text, in reading order. Given a phrase, only those that are long enough for it, in its language. */
  async lines(frame: Frame, region: Rect = wholeOf(frame.size), phrase?: string): Promise<Reading<string>[]> {
    const view = viewOf(frame, region);
    if (!view) return [];
    const page = this.#pageOf(view);
    const lines = phrase ? page.lines(this.#readersOf(phrase)[0], (box) => hasRoomFor(phrase, box)) : page.lines();
    return (await lines).map(view.toFrame);
  }

  /** The words of each row from left to right, however far apart, so that a value can be found by its caption. */
  async rows(frame: Frame, region: Rect = wholeOf(frame.size)): Promise<Reading<string>[][]> {
    const view = viewOf(frame, region);
    return view ? (await this.#pageOf(view).rows()).map((row) => row.map(view.toFrame)) : [];
  }

  /** The text of a box that holds one line. */
  async read(frame: Frame, region: Rect): Promise<Reading<string>> {
    const view = viewOf(frame, region);
    if (!view) return notCaptured(region);
    const line = await this.#singleLines.of(view.key, view.image, () => readOneLine(this.#models, view.image));
    return line.text === '' ? { value: null, reason: 'there is no text', region, score: 0 } : view.toFrame(line);
  }

  /** The number in a box, unless there is any doubt of it. A taught font reads more. */
  async number(frame: Frame, region: Rect, suffixes?: Suffixes): Promise<Reading<number>> {
    const view = viewOf(frame, region);
    if (!view) return notCaptured(region);
    const seen = await this.#guesses.of(view.key, view.image, () => readNumber(this.#models, view.image));
    const unread = (reason: string): Reading<number> => ({ value: null, reason, region, score: 0 });
    const cure = "teach the game's digits with `bot teach --auto`";
    if (!seen) return unread(`no number can be made out. If there is one, ${cure}`);
    const { text, doubt } = seen;
    if (doubt) return unread(`it may be ${text}, but ${doubt}. To be sure, ${cure}`);
    const { value } = parseNumber(text, suffixes);
    if (value !== null) return { value, text, region, score: 1, source: 'ocr' };
    return unread(`it may be ${text}, but its suffix is not known. Give its worth in \`suffixes\`, or ${cure}`);
  }

  /** Every number that stands as a word, in reading order. */
  async numbers(frame: Frame, region: Rect = wholeOf(frame.size), suffixes?: Suffixes): Promise<Reading<number>[]> {
    const view = viewOf(frame, region);
    const found = view ? (await this.#pageOf(view).lines()).flatMap(numbersIn).map(view.toFrame) : [];
    return found.flatMap((reading) => {
      const { value } = parseNumber(String(reading.value), suffixes);
      return value === null ? [] : { ...reading, value, text: reading.value };
    });
  }

  #pageOf({ key, image }: View): TextPage {
    return this.#pages.of(key, image, () => new TextPage(this.#reader, image));
  }

  #readersOf(phrase: string): LineReader[] {
    if (spellingOf(phrase).length === 0) throw new RangeError('There is no text to look for. Give a word or a phrase.');
    const readers = this.#readers.get(phrase) ?? this.#readersFor(phrase);
    if (readers.some(Boolean)) this.#readers.set(phrase, readers);
    return readers;
  }

  async #matches(
    view: View | null,
    phrase: string,
    wanted: 'labels' | 'all',
  ): Promise<(Match & { reading: Reading<string> })[]> {
    const readers = this.#readersOf(phrase);
    if (!view) return [];
    const matches = inReadingOrder(await findPhrase(this.#pageOf(view), phrase, readers, wanted));
    return matches.map((match) => ({ ...match, reading: { ...view.toFrame(match), value: phrase } }));
  }
}
