// What a button says of the panel that it is on.
import { centreOf, growRect, intersect, type Rect, wholeOf } from '../../core/geometry.ts';
import { cropImage, type Image } from '../../core/image.ts';
import { median } from '../../core/statistics.ts';
import { boxOf } from '../../vision/patches.ts';

/** A button `declines` what nobody asked for, `acknowledges` a notice, or `takes` something that may be the point of the play. */
export type Answer = 'declines' | 'acknowledges' | 'takes';

const WORDS: Record<Answer, RegExp> = {
  declines:
    /^(close|dismiss|skip|cancel|later|maybe|not now|no|nope|remind me|decline|reject|hide|x|schlie(ß|ss)en|später|fermer|plus tard|cerrar|más tarde|fechar|chiudi|закрыть|позже|关闭|關閉|稍后|閉じる|あとで|닫기)(?!\p{L})/iu,
  acknowledges: /^(ok|okay|got it|accept|allow|agree|i agree|understood|thanks|i'?m (still )?here|知道了)(?!\p{L})/iu,
  takes: /^(claim|collect|take|get|buy|sell|confirm|yes|start|play|next|continue|retry|again|open|spin|go)(?!\p{L})/iu,
};
/** Half the side of each square in which a cross is looked for. */
const REACHES_PX = [6, 9, 13, 18, 24];
const [INK_LEVELS, LEAST_CROSS_PX] = [60, 6];
/** As shares: how far from a diagonal a cross's ink lies, and how much of it lies so. */
const [OFF_DIAGONAL, ON_DIAGONALS] = [0.3, 0.9];

function isCross({ data, width, height }: Image): boolean {
  const levels = Array.from({ length: width * height }, (_, at) => Math.max(...data.subarray(4 * at, 4 * at + 3)));
  const ground = median(levels);
  const ink = levels.flatMap((level, at) => (Math.abs(level - ground) >= INK_LEVELS ? at : []));
  const box = ink.length > 0 ? boxOf(ink, width) : null;
  if (!box || Math.min(box.width, box.height) < Math.max(LEAST_CROSS_PX, 0.7 * Math.max(box.width, box.height)))
    return false;
  const places = ink.map((at) => [
    ((at % width) - box.x) / (box.width - 1) - 0.5,
    (Math.floor(at / width) - box.y) / (box.height - 1) - 0.5,
  ]);
  const onDiagonals = places.filter(([x, y]) => Math.abs(Math.abs(x) - Math.abs(y)) <= OFF_DIAGONAL);
  const arms = new Set(places.flatMap(([x, y]) => (Math.min(x * x, y * y) > 0.1 ? `${x > 0} ${y > 0}` : [])));
  return arms.size === 4 && onDiagonals.length >= ON_DIAGONALS * ink.length;
}

/** Whether a button that acknowledges may also say yes to a question, as "Got it" does not. */
export const agrees = (phrase: string | null): boolean =>
  /^(ok|okay|accept|allow|(i )?agree)(?!\p{L})/iu.test(phrase ?? '');

/** By its words, or else by its being a cross. */
export function answerOn(phrase: string | null, image: Image, button: Rect): Answer | null {
  if (phrase !== null) return (Object.keys(WORDS) as Answer[]).find((answer) => WORDS[answer].test(phrase)) ?? null;
  const { x, y } = centreOf(button);
  const middle = { x: Math.round(x), y: Math.round(y), width: 0, height: 0 };
  const squares = REACHES_PX.flatMap((reach) => intersect(growRect(middle, reach), wholeOf(image)) ?? []);
  return squares.some((square) => isCross(cropImage(image, square))) ? 'declines' : null;
}
