import type { StoreApi, UseBoundStore } from 'zustand';
import { create } from 'zustand';
import { Refusal } from './api.ts';

const DEPTH = 200;

type Side = 'undo' | 'redo';
type Steps<Step> = Record<Side, Step[]>;

/** The step that reverses one, and its saving, which rejects if it was refused. */
export interface Applied<Step> {
  back: Step;
  saved: Promise<unknown>;
}

/** What can be undone and redone, for each file. A step is whatever puts things back. */
export class UndoStack<Step> {
  readonly useSteps: UseBoundStore<StoreApi<Steps<Step>>> = create<Steps<Step>>(() => ({ undo: [], redo: [] }));
  readonly #apply: (step: Step, isNew: boolean) => Applied<Step>;
  readonly #byFile = new Map<string, Steps<Step>>();
  #file = '';

  constructor(apply: (step: Step, isNew: boolean) => Applied<Step>) {
    this.#apply = apply;
  }

  /** Turns to another file's steps, and keeps this one's. */
  open(file: string): void {
    this.#file = file;
    this.#change(file, (steps) => steps);
  }

  do(step: Step): void {
    const [file, { redo }] = [this.#file, this.useSteps.getState()];
    const { back, saved } = this.#apply(step, true);
    this.add(back);
    saved.catch(() => this.#change(file, ({ undo }) => ({ undo: undo.filter((one) => one !== back), redo })));
  }

  /** For something that has been done already. */
  add(back: Step): void {
    this.#change(this.#file, ({ undo }) => ({ undo: [...undo, back].slice(-DEPTH), redo: [] }));
  }

  move(from: Side): void {
    const [file, step] = [this.#file, this.useSteps.getState()[from].at(-1)];
    if (step === undefined) return;
    const to = from === 'undo' ? 'redo' : 'undo';
    const { back, saved } = this.#apply(step, false);
    this.#change(file, (steps) => ({ ...steps, [from]: steps[from].slice(0, -1), [to]: [...steps[to], back] }));
    saved.catch((error) => {
      const again = error instanceof Refusal && error.isOvertaken ? [] : [step];
      this.#change(file, (steps) => ({
        ...steps,
        [from]: [...steps[from], ...again],
        [to]: steps[to].filter((one) => one !== back),
      }));
    });
  }

  #change(file: string, change: (steps: Steps<Step>) => Steps<Step>): void {
    const steps = change(this.#byFile.get(file) ?? { undo: [], redo: [] });
    this.#byFile.set(file, steps);
    if (file === this.#file) this.useSteps.setState(steps);
  }
}
