// Whether what was read is what was asked for, letter by letter.

/** In many fonts these are one shape, and only the word around them tells which is meant. */
const ALIKE = ['o0', 'il1|'];
/** The network has never seen these letters, and reads each as one that looks like it. */
const READ_AS: Record<string, string> = {
  ß: 'bβ',
  ø: 'o0φ',
  ł: 'lti',
  đ: 'd',
  ð: 'od',
  þ: 'pb',
  ı: 'il',
  æ: 'ae',
  œ: 'oe',
};
const SPELLED_OUT: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe' };

export const isDigit = (char = ''): boolean => /\d/.test(char);

/** Without letter case, or the accents of Latin letters. In other scripts a mark makes another letter. */
const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/(?<=\p{sc=Latin}|[еЕ])\p{M}+/gu, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[‘’]/g, "'");

/** The characters to look for. */
export const spellingOf = (phrase: string): string[] => [...plain(phrase).replace(/\s/g, '')];

/** A phrase as it may be read: for each of its places, the characters that may stand there. */
export type Pattern = string[];

function patternOf(phrase: string): Pattern {
  return plain(phrase)
    .split(/\s+/)
    .flatMap((word) => {
      const chars = [...word];
      // Nothing in II tells that it is not 11.
      const isSurelyWord = /[^\P{L}ilo]/u.test(word);
      return chars.map((char, at) => {
        const isInWord = /\p{L}/u.test(char) && /\p{L}/u.test(`${chars[at - 1] ?? ''}${chars[at + 1] ?? ''}`);
        const alike = ((isInWord || char === 'i') && ALIKE.find((some) => some.includes(char))) || '';
        return char + (READ_AS[char] ?? '') + (isSurelyWord ? alike : alike.replace(/\d/g, ''));
      });
    });
}

/** The ways in which a phrase may be read, the likeliest first. */
export function patternsOf(phrase: string): Pattern[] {
  const spelledOut = phrase.toLowerCase().replace(/[ßæœ]/g, (char) => SPELLED_OUT[char]);
  // Serif fonts join f and i into one shape, which the network takes for an f.
  const joined = phrase.replace(/fi(?=\p{L}{2})/giu, 'f');
  return [...new Set([phrase, spelledOut, joined].map(plain))].map(patternOf);
}

export const fits = (allowed: string, read: string): boolean => read !== '' && allowed.includes(plain(read));
