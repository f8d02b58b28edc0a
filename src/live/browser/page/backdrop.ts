const OPAQUE = 0xff000000;

/** The colours of the element and all around it, outermost first. Null if a picture or another layer lies under it. */
function coloursUnder(element: Element): string[] | null {
  const { x, y, width, height } = element.getBoundingClientRect();
  const stack = document.elementsFromPoint(x + width / 2, y + height / 2);
  if (stack.slice(stack.indexOf(element) + 1).some((other) => other.matches('canvas, video, img'))) return null;
  const colours: string[] = [];
  for (let at: Element | null = element; at; at = at.parentElement ?? (at.getRootNode() as ShadowRoot).host ?? null) {
    const { backgroundColor, backgroundImage } = getComputedStyle(at);
    if (backgroundImage !== 'none') return null;
    colours.unshift(backgroundColor);
    if (backgroundColor.startsWith('rgb(')) break;
  }
  return colours;
}

/** The one colour that shows through a see-through element, as red, green and blue. Null if there is more than that. */
export function backdropOf(element: Element): Uint8ClampedArray | null {
  const colours = coloursUnder(element);
  if (!colours) return null;
  const swatch = new OffscreenCanvas(1, 1).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  for (const colour of ['white', ...colours]) {
    swatch.fillStyle = colour;
    swatch.fillRect(0, 0, 1, 1);
  }
  return swatch.getImageData(0, 0, 1, 1).data;
}

/** One RGBA pixel as it looks over a colour. */
export function layOver(pixel: number, under: ArrayLike<number>): number {
  const alpha = pixel >>> 24;
  const mixed = (channel: number): number =>
    Math.round((((pixel >>> (8 * channel)) & 0xff) * alpha + under[channel] * (255 - alpha)) / 255) << (8 * channel);
  return OPAQUE | mixed(0) | mixed(1) | mixed(2);
}
