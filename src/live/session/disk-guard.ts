import { describeError, errorCode } from '../../core/errors.ts';
import type { Observer } from '../../core/loop.ts';
import { fileOf, isDiskFull } from '../../files/disk-errors.ts';
import { FileHeldError } from '../../files/held.ts';

type Write = () => void | Promise<void>;

/** A disk that refuses stops the bot, which goes on running just long enough to cancel what it has open. */
export class DiskGuard {
  journalBroken = false;
  readonly #fail: (reason: string) => void;

  readonly #note: (message: string) => void;
  readonly #noted = new Set<string>();

  constructor(fail: (reason: string) => void, note: (message: string) => void) {
    this.#fail = fail;
    this.#note = note;
  }

  /** Returns whether it was written. */
  async attempt(write: Write): Promise<boolean> {
    try {
      await write();
      return true;
    } catch (error) {
      if (error instanceof FileHeldError) {
        if (!this.#noted.has(error.message)) this.#note(`${error.message.replace('\n', '. ')} The run goes on.`);
        this.#noted.add(error.message);
        return true;
      }
      const code = errorCode(error);
      if (!code?.match(/^E[A-Z]+$/)) throw error;
      this.#fail(
        isDiskFull(error)
          ? `the disk is full, so ${fileOf(error) ?? 'a file'} could not be written; free some space and start again`
          : `a file could not be written (${describeError(error)})`,
      );
      return false;
    }
  }

  /** After one failed write a journal gets no more, so that it ends in a cut and not in a gap. */
  whileWritable(journal: Required<Observer>): Observer {
    const write = async (work: Write): Promise<void> => {
      this.journalBroken ||= !(await this.attempt(work));
    };
    return {
      onInput: (input) => write(() => journal.onInput(input)),
      onStep: (step) => write(() => journal.onStep(step)),
    };
  }
}
