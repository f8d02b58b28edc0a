// Which characters of a line are its number, and whether those round them leave its worth in doubt.
import { cleanNumberText } from '../../digits/text.ts';

const FIGURE = String.raw`(?:\d{1,3}(?: \d{3})+(?![\d,])(?:\.\d+)?|\d+(?: ?[.,:'] ?\d+)*)`;
/** One or two letters may multiply a number, whether or not they are known to. */
const SUFFIX = '(?: ?(?![HMX]P)(?:[A-Za-z]{1,2}(?![A-Za-z])|[十百千万萬亿億兆京]+))?';
const NUMBER = new RegExp(
  String.raw`(?:(?<![\p{L}\d])[-+−–] ?\p{Sc}? ?)?${FIGURE}${SUFFIX}(?: ?/ ?${FIGURE}${SUFFIX})?`,
  'u',
);
const MULTIPLYING_WORD =
  /^ ?(thou|hund|lakh|crore|[a-z]*illi|(mil|mio|mln|mrd|bil|bln|tril?|quad?|quin?|qui|sext?|sept?|oct|non|dec)\b)/i;
const UNIT = /^( ?([HMX]P|[A-Za-z][a-z]{3,}|[A-Z]{4,})| [A-Za-z][a-z]{2}| [A-Z]{3})(?![A-Za-z])/;
/** A letter by itself before the digits may be one of them, misread. An x counts things. */
const STRAY_BEFORE = /((?<![A-Za-z])[A-WYZa-wyz]|[Oo]|[|!/]|(?<![\p{L} ])[.,])$/u;

export interface Spelling {
  /** Its place among the line's characters, not counting spaces. */
  start: number;
  end: number;
  doubt: string | null;
}

function doubtAbout(before: string, shown: string, after: string): string | null {
  if (STRAY_BEFORE.test(before)) return `"${before.at(-1)}" stands before it`;
  if (/\b[IlSBZ] $/.test(before) && /^\d{3}/.test(shown)) return `"${before.at(-2)}" stands before it`;
  if (/^ ?[-+]?\d/.test(after) && /[A-Za-z\d]$/.test(shown)) return 'more digits follow it';
  if (MULTIPLYING_WORD.test(after) || (/^ ?[A-Za-z]/.test(after) && !UNIT.test(after)))
    return `"${/[A-Za-z]+/.exec(after)}" may multiply it`;
  return /^[|!]|^[.,:/]$/.test(after) ? `"${after[0]}" follows it` : null;
}

/** The first number in a line, with its sign and any suffix. */
export function spellingIn(line: string): Spelling | null {
  const found = NUMBER.exec(line);
  if (!found) return null;
  const [before, after] = [line.slice(0, found.index), line.slice(found.index + found[0].length)];
  const [start, end] = [before, before + found[0]].map((part) => [...part.replaceAll(' ', '')].length);
  return { start, end, doubt: doubtAbout(before, found[0], after) };
}

/** As a label would have it, or null if it is no number or has two meanings, as `1.100` has. */
export function labelOf(shown: string): string | null {
  const text = cleanNumberText(shown);
  return text === null || /(^|\/)[-+]?[1-9]\d{0,2}\.\d{3}($|\/)/.test(text) ? null : text;
}
