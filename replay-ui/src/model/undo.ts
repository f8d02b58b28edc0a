import { create, type StoreApi, type UseBoundStore } from 'zustand';

const DEPTH = 200;

/** What can be undone and redone. A step is whatever puts things back. */
export class UndoStack<Step> {
  readonly useSteps: UseBoundStore<StoreApi<{ undo: Step[]; redo: Step[] }>> = create(() => ({
    undo: [] as Step[],
    redo: [] as Step[],
  }));
  readonly #apply: (step: Step) => Step;

  /** `apply` carries out a step, and returns the one that reverses it. */
  constructor(apply: (step: Step) => Step) {
    this.#apply = apply;
  }

  do(step: Step): void {
    const back = this.#apply(step);
    this.useSteps.setState(({ undo }) => ({ undo: [...undo, back].slice(-DEPTH), redo: [] }));
  }

  move(from: 'undo' | 'redo'): void {
    const steps = this.useSteps.getState();
    const step = steps[from].at(-1);
    if (step === undefined) return;
    const to = from === 'undo' ? 'redo' : 'undo';
    this.useSteps.setState({ [from]: steps[from].slice(0, -1), [to]: [...steps[to], this.#apply(step)] });
  }

  clear(): void {
    this.useSteps.setState({ undo: [], redo: [] });
  }
}
