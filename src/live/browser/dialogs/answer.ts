// A question is answered with keys: Enter accepts, Escape cancels, and what is typed replaces a prompt's text.
import type { Dialog } from 'playwright-core';
import { isCharacter, type Key, modifierOf } from '../../../core/keys.ts';

const ASKS_FOR_SECRET = /pass(word|code|phrase)|\bpin\b|one-time/i;

/** What a key does to a question. Null if it has no part in an answer. */
export function effectOf(key: Key, dialog: Dialog): 'accept' | 'cancel' | 'erase' | { types: string } | null {
  const given = key.gives ?? key.character ?? (key.code === 'Space' ? ' ' : key.code);
  if (given === 'Enter' || given === 'NumpadEnter') return 'accept';
  if (given === 'Escape') return 'cancel';
  if (dialog.type() !== 'prompt') return null;
  if (given === 'Backspace') return 'erase';
  if (isCharacter(given)) return { types: given };
  return modifierOf(key) === 'Shift' ? { types: '' } : null;
}

/** The names of the keys that give this answer. A password is left out, as in a field for one. */
export function keysOfAnswer(dialog: Dialog, accepted: boolean, text: string): string[] {
  if (!accepted) return ['Escape'];
  if (dialog.type() !== 'prompt' || text === dialog.defaultValue() || ASKS_FOR_SECRET.test(dialog.message()))
    return ['Enter'];
  const typed = [...text.normalize('NFC')].filter(isCharacter).map((each) => (each === ' ' ? 'Space' : each));
  return [...(text === '' ? ['Backspace'] : typed), 'Enter'];
}
