import type { Image } from '../../core/image.ts';
import { median, percentile } from '../../core/statistics.ts';

/** As shares of the strongest ink's contrast: up to the first is ground, and up to the second is unlit. */
const [GROUND, UNLIT] = [0.05, 0.3];
const LEAST_GROUND_SHARE = 0.5;
/** Of the lit pixels. Blur and compression leave fewer faint ones than this away from the strokes. */
const LEAST_UNLIT_SHARE = 0.1;
const BLUR_PX = 2;

/** A segment display shows its unlit bars faintly, and the general reader takes them for 8s. This paints them out. */
export function withoutUnlitSegments(image: Image): Image {
  const { width, height, data } = image;
  const pixels = [...Array(width * height).keys()];
  const ground = [0, 1, 2].map((channel) => median(pixels.map((at) => data[4 * at + channel])));
  const contrasts = pixels.map((at) =>
    Math.max(...ground.map((level, channel) => Math.abs(data[4 * at + channel] - level))),
  );
  const strongest = percentile(contrasts, 0.995);
  const isLit = (at: number): boolean => contrasts[at] > UNLIT * strongest;
  const isNearLit = (at: number): boolean => {
    for (let dy = -BLUR_PX; dy <= BLUR_PX; dy++)
      for (let dx = -BLUR_PX; dx <= BLUR_PX; dx++) if (isLit(at + dy * width + dx)) return true;
    return false;
  };
  const inked = pixels.filter((at) => contrasts[at] > GROUND * strongest);
  const unlit = inked.filter((at) => !isNearLit(at));
  const isPlain = pixels.length - inked.length >= LEAST_GROUND_SHARE * pixels.length;
  if (!isPlain || unlit.length <= LEAST_UNLIT_SHARE * inked.filter(isLit).length) return image;
  const painted = Uint8Array.from(data);
  for (const at of pixels) if (!isLit(at)) painted.set(ground, 4 * at);
  return { width, height, data: painted };
}
