import { applyEdits, findNodeAtLocation, modify, type Node, parseTree } from 'jsonc-parser';
import { type FileContent, writeAllOrNothing, writeDurably } from '../files/durable.ts';
import { readText } from '../files/text.ts';

export interface ProfileEdit {
  keys: (string | number)[];
  /** Undefined removes the key. */
  value: unknown;
}

const isObject = (value: unknown): value is Record<string, unknown> => value instanceof Object && !Array.isArray(value);

/** Splits an edit into its smallest parts, so that comments inside an object outlive a change to it. */
function leavesOf({ keys, value }: ProfileEdit, old: Node | undefined): ProfileEdit[] {
  const children = old?.children ?? [];
  if (old?.type === 'array' && Array.isArray(value) && value.length === children.length)
    return value.flatMap((item, at) => leavesOf({ keys: [...keys, at], value: item }, children[at]));
  if (old?.type !== 'object' || !isObject(value)) return old || value !== undefined ? [{ keys, value }] : [];
  const names = new Set([...children.map((property): string => property.children?.[0].value), ...Object.keys(value)]);
  return [...names].flatMap((name) =>
    leavesOf({ keys: [...keys, name], value: value[name] }, findNodeAtLocation(old, [name])),
  );
}

/** Changes some keys of a profile's text. The rest, comments included, stays as it was typed. */
export function editedText(original: string, edits: ProfileEdit[]): string {
  const indent = /^[ \t]+(?=")/m.exec(original)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: indent[0] === ' ', tabSize: indent.length };
  let text = original;
  const nodeAt = (keys: ProfileEdit['keys']): Node | undefined => findNodeAtLocation(parseTree(text) as Node, keys);
  for (const edit of edits) {
    for (const { keys, value } of leavesOf(edit, nodeAt(edit.keys))) {
      const inPlace = nodeAt(keys) && value !== undefined && !(value instanceof Object);
      text = applyEdits(text, modify(text, keys, value, inPlace ? {} : { formattingOptions }));
    }
  }
  return text;
}

/** `beside` are files that the edit refers to. They are written with it, or not at all. */
export function editProfile(path: string, edits: ProfileEdit[], beside: [string, FileContent][] = []): void {
  const text = editedText(readText(path), edits);
  if (beside.length > 0) writeAllOrNothing([...beside, [path, text]]);
  else writeDurably(path, text);
}
