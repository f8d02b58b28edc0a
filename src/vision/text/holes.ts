import type { Rect } from '../../core/geometry.ts';
import type { Image } from '../../core/image.ts';

const SMALLEST_HOLE_PIXELS = 4;

/** How far down each patch of paper that ink encloses lies, in pixels. Ink is a red of `solid` or more. */
export function holesIn({ data, width: stride }: Image, piece: Rect, solid: number): number[] {
  const { width, height } = piece;
  const taken = Uint8Array.from({ length: width * height }, (_, at) =>
    Number(data[((piece.y + Math.floor(at / width)) * stride + piece.x + (at % width)) * 4] >= solid),
  );
  const holes: number[] = [];
  for (let start = 0; start < taken.length; start++) {
    if (taken[start]) continue;
    taken[start] = 1;
    const patch = [start];
    let [isOpen, sumY] = [false, 0];
    for (const at of patch) {
      const [x, y] = [at % width, Math.floor(at / width)];
      sumY += y;
      isOpen ||= x === 0 || y === 0 || x === width - 1 || y === height - 1;
      for (const next of [x > 0 ? at - 1 : -1, x < width - 1 ? at + 1 : -1, at - width, at + width]) {
        if (taken[next] !== 0) continue;
        taken[next] = 1;
        patch.push(next);
      }
    }
    if (!isOpen && patch.length >= SMALLEST_HOLE_PIXELS) holes.push(sumY / patch.length);
  }
  return holes;
}
