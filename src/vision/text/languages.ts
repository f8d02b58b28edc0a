// Which reader can read a phrase. The network knows Latin letters and simplified Chinese, and Tesseract reads the rest.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import iconv from 'iconv-lite';
import { packageFile } from '../../core/package-file.ts';

/** Tesseract's data for one language. */
export interface Language {
  code: string;
  file: string;
}

/** Null is the network. */
export type LineReader = Language | null;

export const builtInLanguage = (code: 'eng' | 'chi_tra'): Language => ({
  code,
  file: fileURLToPath(packageFile(`dist/tesseract/${code}.traineddata.gz`)),
});

/** Each pack, with the letters that it lacks. */
const CYRILLIC = {
  rus: /[іїєґўђјљњћџ]/,
  ukr: /[ыэъёўђјљњћџ]/,
  bel: /[ищъїєґђјљњћџ]/,
  bul: /[ыэёіїєґўђјљњћџ]/,
  srp: /[йщъыьэюяёіїєґў]/,
};

const hanIn = (phrase: string): string[] => phrase.match(/\p{sc=Han}/gu) ?? [];

/** Each country's encoding begins its ordinary characters with a byte in this range, and has others' elsewhere. */
function isAmong(char: string, encoding: string, [least, most]: number[], leastSecond = 0): boolean {
  const [first, second] = iconv.encode(char, encoding);
  return first >= least && first <= most && second >= leastSecond;
}

const isSimplified = (char: string): boolean => isAmong(char, 'gbk', [0xb0, 0xf7], 0xa1);
const isOnlyJapanese = (char: string): boolean =>
  !isSimplified(char) && !isAmong(char, 'cp950', [0xa4, 0xf9]) && isAmong(char, 'sjis', [0x88, 0xea]);

/** The packs of which one is needed. Empty if none is, and null if no pack would help. */
function packsFor(phrase: string): string[] | null {
  if (/\p{sc=Hangul}/u.test(phrase)) return ['kor'];
  if (/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(phrase) || hanIn(phrase).some(isOnlyJapanese)) return ['jpn'];
  if (!/\p{sc=Cyrillic}/u.test(phrase))
    return /[^\P{L}\p{sc=Latin}\p{sc=Han}\p{sc=Common}]{2}/u.test(phrase) ? null : [];
  const packs = Object.entries(CYRILLIC).flatMap(([code, lacks]) => (lacks.test(phrase.toLowerCase()) ? [] : code));
  return packs.length > 0 ? packs : null;
}

const packageOf = (code: string): string => `@tesseract.js-data/${code}`;

function installed(code: string, from: string): Language | undefined {
  const folders = createRequire(resolve(from, 'any.js')).resolve.paths(packageOf(code)) ?? [];
  const files = folders.map((folder) => join(folder, packageOf(code), '4.0.0_best_int', `${code}.traineddata.gz`));
  const file = files.find((path) => existsSync(path));
  return file === undefined ? undefined : { code, file };
}

/** Gives the readers to try for a phrase, in order. */
export type ReadersFor = (phrase: string) => LineReader[];

/** Packs are looked for as Node looks for packages, starting at the folder `from`. */
export function readersFrom(from: string, refuse: (cause: string, nextStep: string) => never): ReadersFor {
  return (phrase) => {
    const packs = packsFor(phrase.normalize('NFKC'));
    const told = `the text ${JSON.stringify(phrase)}`;
    if (!packs) return refuse(`${told} is in letters that cannot be read`, 'Find it by a picture.');
    if (packs.length === 0) return hanIn(phrase).every(isSimplified) ? [null] : [null, builtInLanguage('chi_tra')];
    const [pack] = packs.flatMap((code) => installed(code, from) ?? []);
    return pack ? [pack] : refuse(`${told} needs a language pack`, `Run: npm install ${packageOf(packs[0])}`);
  };
}
