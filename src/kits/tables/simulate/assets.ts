import type { BotAssets } from '../../../api/definition.ts';
import { NumberReader } from '../../../api/numbers.ts';
import type { Image } from '../../../core/image.ts';
import { DigitReader, type DigitReading, type Sample, teachFont } from '../../../vision/digits/index.ts';
import { Ocr, type OcrText } from '../../../vision/text/ocr.ts';
import { type NumberBox, Pictures } from './pictures.ts';
import { VideoButtons } from './video.ts';

function remembered<Answer>(answers: WeakMap<Image, Answer>, image: Image, work: () => Answer): Answer {
  if (!answers.has(image)) answers.set(image, work());
  return answers.get(image) as Answer;
}

/** An answer depends on the pixels alone, so each of the simulation's few hundred crops is read only once. */
class RememberingReader extends DigitReader {
  readonly #answers = new WeakMap<Image, DigitReading>();

  override read(image: Image, group?: string): DigitReading {
    return remembered(this.#answers, image, () => super.read(image, group));
  }
}

class RememberingOcr extends Ocr {
  readonly #answers = new WeakMap<Image, Promise<OcrText>>();

  override readLine(image: Image, characters: string): Promise<OcrText> {
    return remembered(this.#answers, image, () => super.readLine(image, characters));
  }
}

function lessons(pictures: Pictures): Sample[] {
  const lesson = (box: NumberBox, group: string, count: number, stride: number): Sample[] =>
    Array.from({ length: count }, (_, at) => {
      const value = at * stride;
      return { field: box, group, image: pictures.number(box, value), text: String(value) };
    });
  return [
    ...lesson('timer', 'timer', 26, 1),
    ...lesson('blue', 'score', 15, 7),
    ...lesson('red', 'score', 15, 3),
    ...lesson('scoreboard', 'scoreboard', 24, 1700),
  ];
}

/** The arena's crops, and a reader that has been taught from them. */
export interface TaughtArena {
  pictures: Pictures;
  video: VideoButtons;
  digits: DigitReader;
}

let arena: Promise<TaughtArena> | undefined;

/** Teaching takes seconds and always gives the same font, so a process does it once. */
export function taughtArena(): Promise<TaughtArena> {
  arena ??= Promise.all([Pictures.open(), VideoButtons.open()]).then(([pictures, video]) => ({
    pictures,
    video,
    digits: new RememberingReader(teachFont(lessons(pictures)).font),
  }));
  return arena;
}

/** What a profile's folder would hold. It must be closed. */
export function assetsOf({ digits }: TaughtArena): BotAssets & { close(): Promise<void> } {
  const ocr = new RememberingOcr();
  const refuse = (cause: string): never => {
    throw new Error(`The simulation's profile is unsound: ${cause}.`);
  };
  return {
    numbers: () => new NumberReader(digits, ocr, true),
    text: () => refuse('it reads no text'),
    words: () => refuse('it reads no words'),
    classifier: (group) => refuse(`it has no classes of ${group}`),
    hasFont: (group) => digits.has(group),
    placeOf: () => 'the simulation',
    image: (name) => refuse(`it holds no ${name}`),
    refuse,
    close: () => ocr.close(),
  };
}
