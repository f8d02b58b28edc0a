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

/** An error stays until it is dismissed. */
export function complain(error: unknown): void {
  clearTimeout(timer);
  useNotice.setState({ text: messageOf(error), isError: true });
}
