import { fileURLToPath } from 'node:url';
import type { Pool } from 'workerpool';
import { InputError } from '../../core/errors.ts';
import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';
import { packageFile } from '../../core/package-file.ts';
import type { Character } from './characters.ts';

async function startPool(): Promise<Pool> {
  const thread = fileURLToPath(packageFile('dist/vision/text/thread.js'));
  const { pool } = (await import('workerpool')).default;
  return pool(thread, {
    maxWorkers: 1,
    workerType: 'thread',
    workerThreadOpts: { execArgv: [] },
    workerTerminateTimeout: 1,
  });
}

/** The general text reader's networks, on a thread of their own. It starts on first use and must be closed. */
export class TextModels {
  #pool: Promise<Pool> | undefined;
  #isClosed = false;

  /** Starting takes a second or two, which a live run should spend before its first frame. */
  warmUp(): Promise<void> {
    return this.#ask('warmUp');
  }

  boxes(image: Image, scale: number): Promise<Rect[]> {
    return this.#ask('boxes', image, scale);
  }

  characters(line: Image, squeeze = 1): Promise<Character[]> {
    return this.#ask('characters', line, squeeze);
  }

  /** Work in hand is dropped, and its callers get an error. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await (await this.#pool)?.terminate(true);
  }

  async #ask<Answer>(method: string, ...args: unknown[]): Promise<Answer> {
    if (this.#isClosed) throw new Error('The text reader is closed.');
    this.#pool ??= startPool();
    try {
      return await (await this.#pool).exec(method, args);
    } catch (error) {
      throw error instanceof Error && error.name === 'InputError' ? InputError.restore(error.message) : error;
    }
  }
}

export async function withTextModels<Result>(work: (models: TextModels) => Promise<Result>): Promise<Result> {
  const models = new TextModels();
  return work(models).finally(() => models.close());
}
