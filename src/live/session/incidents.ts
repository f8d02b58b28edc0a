import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Observer, Step } from '../../core/loop.ts';
import { openRecording } from '../../recording/recording.ts';
import { writePng } from '../../vision/image-file.ts';
import { troublesIn } from '../troubles.ts';
import type { FlightRecorder } from './flight-recorder.ts';

const LOOK_BACK_MS = 60_000;
/** Problems come in bunches. For this long after an incident is saved, later ones go into the next. */
const LEAST_GAP_MS = 10_000;

/** Saves the minute before each pause, alert or error as a recording, with a picture of what the bot saw. */
export class Incidents implements Observer {
  readonly #flight: FlightRecorder;
  readonly #folder: string;
  readonly #onNote: (message: string) => void;
  #bytesLeft: number;
  #count = 0;
  #hasFrame = false;
  #lastMs = 0;
  #savedMs = Number.NEGATIVE_INFINITY;
  #waiting: { ms: number; trouble: string }[] = [];
  #pictures: Promise<void> = Promise.resolve();

  constructor(flight: FlightRecorder, sessionDir: string, budgetBytes: number, onNote: (message: string) => void) {
    this.#flight = flight;
    this.#folder = join(sessionDir, 'incidents');
    this.#bytesLeft = budgetBytes;
    this.#onNote = onNote;
  }

  onInput({ kind, ms }: Step['input']): void {
    this.#hasFrame ||= kind === 'frame';
    this.#lastMs = ms;
  }

  onStep(step: Step): void {
    for (const trouble of troublesIn(step)) this.note(trouble);
    if (step.input.kind === 'command' && step.input.command.name === 'pause') {
      const { name: _, ...args } = step.input.command;
      this.note(`The operator paused ${Object.entries(args).flat().join(' ') || 'it'}`);
    }
    if (this.#lastMs - this.#savedMs >= LEAST_GAP_MS) this.#save();
  }

  note(trouble: string): void {
    if (this.#hasFrame && this.#bytesLeft > 0) this.#waiting.push({ ms: this.#lastMs, trouble });
  }

  /** Saves what is still waiting. */
  async finish(): Promise<void> {
    this.#save();
    await this.#pictures;
  }

  #save(): void {
    const troubles = this.#waiting;
    if (troubles.length === 0) return;
    this.#waiting = [];
    this.#savedMs = this.#lastMs;
    const dir = join(this.#folder, String(++this.#count).padStart(3, '0'));
    this.#bytesLeft -= this.#flight.saveSince(troubles[0].ms - LOOK_BACK_MS, dir);
    this.#onNote(`Saved the minute before this as ${dir}`);
    if (this.#bytesLeft <= 0) this.#onNote('Incidents have used up their disk budget, so no more will be saved.');
    this.#pictures = this.#pictures
      .then(() => describe(dir, troubles))
      .catch(() => this.#onNote(`No picture could be saved in ${dir}.`));
  }
}

async function describe(dir: string, troubles: { ms: number; trouble: string }[]): Promise<void> {
  const recording = openRecording(dir);
  const lines = troubles.map(({ ms, trouble }) => `${ms - recording.originMs} ms  ${trouble}\n`);
  writeFileSync(join(dir, 'what-happened.txt'), lines.join(''));
  await writePng(
    join(dir, 'picture.png'),
    await recording.frameAt(troubles[0].ms - recording.originMs).stored.picture(),
  );
}
