import { findNodeAtLocation, type ParseErrorCode, parse, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError } from '../core/errors.ts';
import { LINE_END, readText } from './text.ts';

const MAX_DEPTH = 64;
const LENIENT = { allowTrailingComma: true };

const lineAt = (text: string, offset: number): number => text.slice(0, offset).split(LINE_END).length;

function adviceFor(text: string, offset: number): string {
  const around = text.slice(Math.max(0, offset - 2), offset + 1);
  if (/^\d,\d$/.test(around)) return 'Write a number as in 1200.5, with no comma.';
  if (/^['‘“”]/.test(text.slice(offset))) return 'Put keys and text in straight double quotes.';
  if (/^"[^"\n]*\\/.test(text.slice(offset, offset + 1000))) return 'Write a path with /, and not with \\.';
  return 'Correct that line, or the end of the one before.';
}

/** Besides bad syntax it refuses a repeated key, of which JSON would silently keep the last. */
function checkSyntax(path: string, text: string): void {
  const open: Set<string>[] = [];
  const refuse = (offset: number, cause: string, nextStep: string): never => {
    throw new InputError(`${path}:${lineAt(text, offset)}`, cause, nextStep);
  };
  const begin = (offset: number): void => {
    if (open.push(new Set()) > MAX_DEPTH) refuse(offset, `it nests over ${MAX_DEPTH} deep`, 'Check its brackets.');
  };
  const end = (): void => void open.pop();
  const onObjectProperty = (key: string, offset: number): void => {
    const keys = open[open.length - 1];
    if (key === '__proto__') refuse(offset, `"${key}" cannot be a key`, 'Rename it.');
    if (keys.has(key)) refuse(offset, `"${key}" is given twice`, 'Keep one of the two.');
    keys.add(key);
  };
  const onError = (code: ParseErrorCode, offset: number): void => {
    const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
    refuse(offset, `this is not valid JSON (${cause.toLowerCase()})`, adviceFor(text, offset));
  };
  const visitor = { onObjectBegin: begin, onArrayBegin: begin, onObjectEnd: end, onArrayEnd: end };
  visit(text, { ...visitor, onObjectProperty, onError }, LENIENT);
}

/** Reads JSON, allowing comments and trailing commas. */
export function readJson(path: string): unknown {
  const text = readText(path);
  if (text.trim() === '') throw new InputError(path, 'it is empty', 'Restore it from a copy, or write it again.');
  checkSyntax(path, text);
  return parse(text, [], LENIENT);
}

/** `file:line` of the value at these keys, or else of the nearest thing around it that the file holds. */
export function placeOfKey(path: string, keys: PropertyKey[]): string {
  const text = readText(path);
  const root = parseTree(text, [], LENIENT);
  for (let depth = keys.length; root && depth > 0; depth--) {
    const node = findNodeAtLocation(root, keys.slice(0, depth) as (string | number)[]);
    if (node) return `${path}:${lineAt(text, node.offset)}`;
  }
  return path;
}
