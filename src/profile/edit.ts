import { applyEdits, modify } from 'jsonc-parser';
import { writeDurably } from '../files/durable.ts';
import { readText } from '../files/text.ts';

export interface ProfileEdit {
  keys: (string | number)[];
  /** Undefined removes the key. */
  value: unknown;
}

/** Changes some keys of a profile.json. The rest of the file, comments included, stays as it was typed. */
export function editProfile(path: string, edits: ProfileEdit[]): void {
  let text = readText(path);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  for (const { keys, value } of edits) text = applyEdits(text, modify(text, keys, value, { formattingOptions }));
  writeDurably(path, text);
}
