import { closest, distance } from 'fastest-levenshtein';
import { findKey, KEY_NAMES, namesIn } from '../core/keys.ts';
import { folded } from './text.ts';

const comparable = (word: string): string => folded(word).slice(0, 100);

function nearest(word: string, choices: readonly string[]): string {
  const plain = choices.map(comparable);
  return choices[plain.indexOf(closest(comparable(word), plain))];
}

/** "Did you mean ...?" for a near miss, or else the list of choices. The word that was refused is never among them. */
export function suggest(word: string, all: readonly string[]): string {
  const choices = [...new Set(all)].filter((choice) => choice !== word);
  if (choices.length === 0) return 'There is none to choose from.';
  const [typed, choice] = [comparable(word), nearest(word, choices)];
  return distance(typed, comparable(choice)) <= Math.max(2, typed.length / 4)
    ? `Did you mean "${choice}"?`
    : `Use one of: ${choices.join(', ')}.`;
}

/** What is wrong with a key's name or a shortcut, with the nearest known name. Null if nothing is. */
export function keyProblem(shortcut: string): string | null {
  const unknown = namesIn(shortcut).find((name) => !findKey(name));
  if (unknown === undefined) return null;
  return `no key is called ${JSON.stringify(unknown)} (the nearest is "${nearest(unknown, KEY_NAMES)}")`;
}
