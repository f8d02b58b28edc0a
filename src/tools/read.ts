import { bestTarget, whyNoTarget } from '../api/targets.ts';
import { WordReader } from '../api/words.ts';
import { InputError } from '../core/errors.ts';
import { PatchFrame } from '../core/frame.ts';
import { type Rect, wholeOf } from '../core/geometry.ts';
import type { Image } from '../core/image.ts';
import { Classifier, loadClasses } from '../vision/classes/index.ts';
import { DigitReader, loadFont } from '../vision/digits/index.ts';
import { readImage } from '../vision/image-file.ts';
import { type TextModels, withTextModels } from '../vision/text/models.ts';

export interface ReadOptions {
  font?: string;
  group?: string;
  strictness?: number;
  classes?: string;
  find?: string;
}

interface Answer {
  value: string | null;
  score: number;
  reason?: string;
  region?: Rect;
  /** The box that a click on these words would go to. */
  target?: Rect | null;
  /** Why words that are there are no target. */
  notATarget?: string;
}

type Read = (image: Image) => Answer | Promise<Answer>;

function withFont(dir: string, { group, strictness }: ReadOptions): Read {
  const font = loadFont(dir);
  const reader = new DigitReader(font, { strictness });
  if (group !== undefined && !reader.has(group)) {
    const names = font.groups.map(({ name }) => name).join(', ');
    throw new InputError('--group', `the font has no group "${group}"`, `Use one of: ${names}.`);
  }
  return (image) => {
    const { text, score, reason } = reader.read(image, group);
    return { value: text, score, reason };
  };
}

async function findIn(image: Image, words: WordReader, phrase: string): Promise<Answer> {
  const frame = PatchFrame.of(image);
  const candidates = await words.candidates(frame, phrase, wholeOf(image), {});
  if (candidates.length === 0) {
    const { reason } = await words.find(frame, phrase);
    return { value: null, score: 0, reason, target: null };
  }
  const best = bestTarget(candidates, {});
  const [{ value, score, region }, notATarget] = [best, whyNoTarget(best)];
  return { value, score, region, target: notATarget ? null : region, notATarget };
}

function readerFor(options: ReadOptions, models: TextModels): Read {
  const { font, classes, find } = options;
  if ([font, classes, find].filter((given) => given !== undefined).length > 1)
    throw new InputError('bot read', '--font, --classes and --find do not go together', 'Give one of them.');
  if (font !== undefined) return withFont(font, options);
  if (options.group !== undefined || options.strictness !== undefined)
    throw new InputError('bot read', '--group and --strictness are for a taught font', 'Add --font DIR.');
  if (classes !== undefined) {
    const classifier = new Classifier(loadClasses(classes));
    return (image) => classifier.classify(image);
  }
  if (find?.trim() === '') throw new InputError('--find', 'it is empty', 'Give a word or a phrase.');
  const words = new WordReader(models, true);
  if (find) return (image) => findIn(image, words, find);
  return async (image) => {
    const { value, score, reason } = await words.read(PatchFrame.of(image), wholeOf(image));
    return { value, score, reason };
  };
}

export function readImages(
  files: readonly string[],
  options: ReadOptions,
  onProgress: (done: number) => void,
): Promise<(Answer & { file: string })[]> {
  return withTextModels(async (models) => {
    const read = readerFor(options, models);
    const answers: (Answer & { file: string })[] = [];
    for (const file of files) {
      onProgress(answers.length);
      const { value, score, reason, region, target, notATarget } = await read(await readImage(file));
      answers.push({ file, value, score: Number(score.toFixed(4)), reason, region, target, notATarget });
    }
    return answers;
  });
}
