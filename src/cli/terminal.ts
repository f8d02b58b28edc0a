import { clearScreenDown, createInterface, cursorTo, type Interface, moveCursor } from 'node:readline';
import { STOP_SIGNALS } from '../files/programs.ts';
import { isScreen } from './output.ts';

const INTERRUPTED_EXIT_CODE = 130;

/** The operator's terminal: a log that scrolls, a status block that is redrawn under it, and a line to type on. */
export class Terminal {
  readonly isInteractive: boolean = Boolean(process.stdin.isTTY && process.stderr.isTTY);
  #input: Interface | undefined;
  #status: string[] = [];
  #rowsDrawn = 0;
  #onInterrupt: (() => void) | undefined;
  #wasInterrupted = false;
  readonly #interrupt = (signal?: string): void => {
    // A shell that is closed passes its hang-up on, and the system then sends another.
    if (signal === 'SIGHUP' && this.#wasInterrupted) return;
    this.#wasInterrupted = true;
    const handle = this.#onInterrupt;
    this.#onInterrupt = undefined;
    // Before a run starts, and on a second Ctrl-C, there is nothing to wait for.
    if (handle) handle();
    else process.exit(INTERRUPTED_EXIT_CODE);
  };

  constructor() {
    for (const signal of STOP_SIGNALS) process.on(signal, this.#interrupt);
  }

  note(message: string): void {
    this.#redraw(`${message}\n`);
  }

  /** Shown only to a person. In a pipe it would bury the log. */
  showStatus(lines: string[]): void {
    if (!isScreen(process.stderr)) return;
    this.#status = lines;
    this.#redraw('');
  }

  async whenReady(): Promise<void> {
    if (!this.isInteractive) return;
    this.note('Log in and open the game in the browser window, then press Enter here to start.');
    await new Promise((resolve) => this.#lines().once('line', resolve));
  }

  onInterrupt(handle: () => void): void {
    this.#onInterrupt = handle;
  }

  onLine(handle: (line: string) => void): void {
    this.#lines().on('line', handle);
  }

  close(): void {
    const input = this.#input;
    this.#input = undefined;
    this.#status = [];
    this.#redraw('');
    input?.close();
    if (input) process.stdin.unref?.();
    for (const signal of STOP_SIGNALS) process.off(signal, this.#interrupt);
  }

  #lines(): Interface {
    this.#input ??= createInterface({ input: process.stdin, output: this.isInteractive ? process.stderr : undefined })
      .on('SIGINT', this.#interrupt)
      // A terminal that has been closed can no longer be set back, while the run still has files to close.
      .on('error', () => {})
      // Enter has moved the cursor down a row.
      .on('line', () => this.#rowsDrawn++)
      .on('close', () => (this.#input = undefined));
    return this.#input;
  }

  #redraw(logText: string): void {
    const { stderr } = process;
    if (!isScreen(stderr)) {
      stderr.write(logText);
      return;
    }
    stderr.cork();
    moveCursor(stderr, 0, -this.#rowsDrawn);
    cursorTo(stderr, 0);
    clearScreenDown(stderr);
    // A line that wrapped, or a block taller than the window, could not be erased again.
    const rows = this.#status.slice(0, Math.max(0, (stderr.rows || 24) - 2));
    stderr.write(`${logText}\x1b[?7l${rows.map((line) => `${line}\n`).join('')}\x1b[?7h`);
    this.#rowsDrawn = rows.length;
    if (this.isInteractive) this.#input?.prompt(true);
    stderr.uncork();
  }
}
