// A template that was saved without its colours.
import type { Image } from '../../../core/image.ts';

/** How tools make grey: OpenCV and Pillow; browsers and ImageMagick; and, near enough, those that work in linear light. */
const GREY_RECIPES: ((red: number, green: number, blue: number) => number)[] = [
  (red, green, blue) => 0.299 * red + 0.587 * green + 0.114 * blue,
  (red, green, blue) => 0.2126 * red + 0.7152 * green + 0.0722 * blue,
  (red, green, blue) => Math.sqrt(0.2126 * red * red + 0.7152 * green * green + 0.0722 * blue * blue),
];

/** A trace of colour shows that a picture was cut from a colour screen, and so that its grey is meant. */
export function hasNoColour({ data }: Image): boolean {
  for (let at = 0; at < data.length; at += 4) {
    if (data[at + 3] === 255 && (data[at] !== data[at + 1] || data[at] !== data[at + 2])) return false;
  }
  return true;
}

export function* greysOf(seen: Image): Generator<Image> {
  for (const greyOf of GREY_RECIPES) {
    const data = new Uint8Array(seen.data);
    for (let at = 0; at < data.length; at += 4) {
      data[at] = data[at + 1] = data[at + 2] = greyOf(data[at], data[at + 1], data[at + 2]) + 0.5;
    }
    yield { ...seen, data };
  }
}
