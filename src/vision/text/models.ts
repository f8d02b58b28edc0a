import { type Rect, wholeOf } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { packageFile } from '../../core/package-file.ts';
import { Worker } from '../../files/worker.ts';
import { boxesOf, type Core } from './boxes.ts';
import type { Character } from './characters.ts';
import type { Language, LineReader } from './languages.ts';
import { Ocr } from './ocr.ts';
import type { TextTasks } from './thread.ts';

/** The general text reader's networks, on a thread of their own. It starts on first use and must be closed. */
export class TextModels {
  #thread: Worker<TextTasks> | undefined;
  readonly #tesseracts = new Map<string, Ocr>();
  #isClosed = false;

  /** Starting takes a second or two, which a live run should spend before its first frame. */
  async warmUp(languages: readonly Language[] = []): Promise<void> {
    await Promise.all([this.#started().run('warmUp', null), ...languages.map((one) => this.#tesseract(one).warmUp())]);
  }

  async cores(image: Image, scale: number, kept: Rect): Promise<Core[]> {
    return this.#started().run('cores', { image, scale, kept });
  }

  /** The box of each line of text, looked for in the image at `scale` times its size. */
  async boxes(image: Image, scale: number): Promise<Rect[]> {
    return boxesOf(await this.cores(image, scale, wholeOf(image)), scale, image);
  }

  async characters(line: Image, squeeze = 1, reader: LineReader = null): Promise<Character[]> {
    return reader
      ? this.#tesseract(reader).readCharacters(line, squeeze)
      : this.#started().run('characters', { line, squeeze });
  }

  /** Work in hand is dropped, and its callers get an error. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([this.#thread?.end(), ...[...this.#tesseracts.values()].map((ocr) => ocr.close())]);
  }

  #tesseract(language: Language): Ocr {
    if (this.#isClosed) throw new Error('The text reader is closed.');
    const ocr = this.#tesseracts.get(language.file) ?? new Ocr(language);
    this.#tesseracts.set(language.file, ocr);
    return ocr;
  }

  #started(): Worker<TextTasks> {
    if (this.#isClosed) throw new Error('The text reader is closed.');
    if (!this.#thread?.alive) this.#thread = Worker.thread(packageFile('dist/vision/text/thread.js'));
    return this.#thread;
  }
}

export async function withTextModels<Result>(work: (models: TextModels) => Promise<Result>): Promise<Result> {
  const models = new TextModels();
  return work(models).finally(() => models.close());
}
