import { createInterface, type Interface } from 'node:readline';

/** Asks on the terminal, or takes a line from a pipe for each question. */
export class Questions {
  #reader: Interface | undefined;
  #lines: AsyncIterator<string> | undefined;

  async ask(question: string): Promise<string> {
    process.stderr.write(`${question} `);
    this.#reader ??= createInterface({ input: process.stdin });
    this.#lines ??= this.#reader[Symbol.asyncIterator]();
    const { value = '' } = await this.#lines.next();
    if (!process.stdin.isTTY) process.stderr.write('\n');
    return value.trim();
  }

  async confirm(question: string): Promise<boolean> {
    return /^y(es)?$/i.test(await this.ask(`${question} [y/N]`));
  }

  close(): void {
    this.#reader?.close();
  }
}

export async function withQuestions<Result>(work: (questions: Questions) => Promise<Result>): Promise<Result> {
  const questions = new Questions();
  return work(questions).finally(() => questions.close());
}
