// A question is answered with keys: Enter accepts, Escape cancels, and what is typed replaces a prompt's text.
import type { Dialog } from 'playwright-core';
import type { UserInput } from '../../../core/actions.ts';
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

/** The keys that give this answer, each pressed and let go. */
export function keysOfAnswer(dialog: Dialog, accepted: boolean, text: string): UserInput[] {
  const isTyped = accepted && dialog.type() === 'prompt' && text !== dialog.defaultValue();
  const typed = [...text.normalize('NFC')].filter(isCharacter).map((each) => (each === ' ' ? 'Space' : each));
  const keys = [...(isTyped ? (text === '' ? ['Backspace'] : typed) : []), accepted ? 'Enter' : 'Escape'];
  const field = ASKS_FOR_SECRET.test(dialog.message()) ? 'secret' : undefined;
  return keys.flatMap((key) => [true, false].map((down): UserInput => ({ kind: 'userKey', key, down, field })));
}
