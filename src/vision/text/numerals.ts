// The network reads III as II about as often as not, so a Roman numeral's strokes are counted in the picture.
import { cropImage, type Image } from '../../core/image.ts';
import { toneDistance, tonesOf } from '../controls/faintness.ts';
import { type Letter, type TextLine, textOf } from './line.ts';

/** In heights of the line: how far an unread stroke may stand from a read one, and the least length of a stroke. */
const [REACH, SHORTEST] = [0.45, 0.35];
/** Of the longest stroke. */
const FULL_LENGTH = 0.85;
const MOST_STROKES = 3;

export const hasNumeral = (phrase: string): boolean => /\b[VX]*I+[VX]?\b/i.test(phrase);

/** The upright strokes of full height between two columns of a line. */
function strokesIn(image: Image, { region }: TextLine, from: number, to: number): number {
  const { ground, ink } = tonesOf(image, region);
  const { data, width, height } = cropImage(image, { ...region, x: from, width: to - from });
  const lengths = Array.from({ length: width }, (_, x) => {
    let [run, longest] = [0, 0];
    for (let at = 4 * x; at < data.length; at += 4 * width) {
      const colour = [...data.subarray(at, at + 3)];
      run = toneDistance(colour, ink) < toneDistance(colour, ground) ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
    return longest;
  });
  const least = Math.max(SHORTEST * height, FULL_LENGTH * Math.max(...lengths));
  return lengths.filter((length, x) => length >= least && !(lengths[x - 1] >= least)).length;
}

/** The line with any stroke put back that its numerals have lost. */
export function withNumeralsCounted(line: TextLine, image: Image): TextLine {
  const { region, letters: read } = line;
  const letters: Letter[] = [];
  const isStroke = (at: number): boolean => /[Il|!]/.test(read[at]?.char ?? '');
  const continues = (at: number): boolean => at < read.length && !read[at].isAfterSpace;
  for (let from = 0, to = 1; from < read.length; from = to++) {
    while (isStroke(from) && isStroke(to) && continues(to)) to++;
    const run = read.slice(from, to);
    const endsWord = !continues(to) || !/[^\P{L}VX]/u.test(read[to].char);
    const isNumeral = isStroke(from) && endsWord && (read[from].isAfterSpace || run.some(({ char }) => char === 'I'));
    const [first, last, reach] = [run[0].x, run[run.length - 1].x, REACH * region.height];
    const left = Math.round(Math.max(region.x, first - reach, (first + (read[from - 1]?.x ?? -first)) / 2));
    const right = Math.round(Math.min(region.x + region.width, last + reach, (last + (read[to]?.x ?? 9 * last)) / 2));
    const lost =
      isNumeral && right > left ? Math.min(MOST_STROKES, strokesIn(image, line, left, right)) - run.length : 0;
    letters.push(
      ...run,
      ...Array<Letter>(Math.max(0, lost)).fill({ ...run[run.length - 1], isAfterSpace: false, gap: 0 }),
    );
  }
  return { ...line, letters, text: textOf(letters) };
}
