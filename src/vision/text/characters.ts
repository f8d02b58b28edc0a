import type { Image } from '../../core/image.ts';
import { resizeImage } from '../../core/resample.ts';
import { gapsBefore } from './gaps.ts';
import type { Networks } from './networks.ts';
import { endsInTail } from './tail.ts';

const LINE_HEIGHT = 48;
/** The recogniser gives one answer for each stretch of this width. */
const STEP_PX = 8;
const MOST_STEPS = 400;
const LIKELY_ACCENT = 0.02;

export interface Character {
  char: string;
  /** Its middle, in pixels from the line's left. */
  x: number;
  chance: number;
  /** How likely a space is just before it. The recogniser was trained mostly on Chinese, and seldom prints one. */
  spaceBefore: number;
  /** The blank just before it, as a share of the line's height. */
  gap: number;
}

/** The recogniser has seen few accents, so a small chance of one is enough. */
function withLikelyAccent(alphabet: readonly string[], chances: Float32Array, best: number): string {
  const char = alphabet[best];
  if (chances[best] > 1 - LIKELY_ACCENT) return char;
  return (
    alphabet.find((other, at) => chances[at] > LIKELY_ACCENT && other !== char && other.normalize('NFD')[0] === char) ??
    char
  );
}

/** Reads a picture of one line. A `squeeze` under 1 narrows it first, which is quicker. */
export async function readCharacters(
  { recognise, alphabet }: Networks,
  line: Image,
  squeeze: number,
): Promise<Character[]> {
  const wanted = Math.round((squeeze * line.width * LINE_HEIGHT) / line.height / STEP_PX);
  const width = Math.min(MOST_STEPS, Math.max(3, wanted)) * STEP_PX;
  const seen = resizeImage(line, { width, height: LINE_HEIGHT });
  const { data, dims } = await recognise(seen);
  const [, steps, classes] = dims;
  const space = classes - 1;
  const characters: Character[] = [];
  let [last, spaceBefore] = [0, 0];
  for (let step = 0; step < steps; step++) {
    const chances = data.subarray(step * classes, (step + 1) * classes);
    let best = 0;
    for (let index = 1; index < classes; index++) if (chances[index] > chances[best]) best = index;
    spaceBefore = Math.max(spaceBefore, chances[space]);
    const isCharacter = best !== 0 && best !== space;
    if (isCharacter && best !== last) {
      const x = ((step + 0.5) * line.width) / steps;
      characters.push({
        char: withLikelyAccent(alphabet, chances, best),
        x,
        chance: chances[best],
        spaceBefore,
        gap: 0,
      });
      spaceBefore = 0;
    } else if (isCharacter) {
      const held = characters[characters.length - 1];
      held.chance = Math.max(held.chance, chances[best]);
      held.x += line.width / steps / 2;
    }
    last = best;
  }
  const middles = characters.map(({ x }) => (x * width) / line.width);
  const text = characters.map(({ char }) => char).join('');
  const digitMiddles = middles.filter((_, at) => /\d/.test(characters[at].char));
  if (/\d\.\d{1,3}0$/.test(text) && endsInTail(seen, digitMiddles)) characters[characters.length - 1].char = 'Q';
  const gaps = gapsBefore(seen, middles);
  return characters.map((character, at) => ({ ...character, gap: (gaps[at] * line.width) / width / line.height }));
}
