import { create } from 'zustand';
import { messageOf } from './api.ts';

const SHOWN_MS = 4000;

export const useNotice = create<{ text: string; isError: boolean }>(() => ({ text: '', isError: false }));

let timer: ReturnType<typeof setTimeout> | undefined;

export function tell(text: string): void {
  clearTimeout(timer);
  useNotice.setState({ text, isError: false });
  timer = setTimeout(() => useNotice.setState({ text: '' }), SHOWN_MS);
}

/** An error stays until it is dismissed, or until the next change has been saved. */
export function complain(error: unknown): void {
  clearTimeout(timer);
  useNotice.setState({ text: messageOf(error), isError: true });
}

export function forgetError(): void {
  if (useNotice.getState().isError) useNotice.setState({ text: '', isError: false });
}

export interface Question {
  title: string;
  text: string;
  /** The words on the button that agrees. */
  yes: string;
  picture?: string;
}

export const useQuestion = create<{ open: (Question & { answer(agrees: boolean): void }) | null }>(() => ({
  open: null,
}));

/** Resolves to whether the user agrees. */
export function ask(question: Question): Promise<boolean> {
  useQuestion.getState().open?.answer(false);
  return new Promise((resolve) => {
    const answer = (agrees: boolean): void => {
      useQuestion.setState({ open: null });
      resolve(agrees);
    };
    useQuestion.setState({ open: { ...question, answer } });
  });
}
