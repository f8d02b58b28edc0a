import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { packageFile } from '../../core/package-file.ts';
import { Worker } from '../../files/worker.ts';
import type { Character } from './characters.ts';
import type { TextTasks } from './thread.ts';

/** The general text reader's networks, on a thread of their own. It starts on first use and must be closed. */
export class TextModels {
  #thread: Worker<TextTasks> | undefined;
  #isClosed = false;

  /** Starting takes a second or two, which a live run should spend before its first frame. */
  async warmUp(): Promise<void> {
    return this.#started().run('warmUp', null);
  }

  async boxes(image: Image, scale: number): Promise<Rect[]> {
    return this.#started().run('boxes', { image, scale });
  }

  async characters(line: Image, squeeze = 1): Promise<Character[]> {
    return this.#started().run('characters', { line, squeeze });
  }

  /** Work in hand is dropped, and its callers get an error. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#thread?.end();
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
