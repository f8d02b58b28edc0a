import { setTimeout as sleep } from 'node:timers/promises';
import { intersect, type Rect, wholeOf } from '../../../core/geometry.ts';
import { copyPixels, createImage, type Image } from '../../../core/image.ts';
import type { Camera, Screenshot } from '../desktop.ts';
import type { Win32 } from './win32.ts';

const SRCCOPY = 0xcc_0020;
const HEADER_BYTES = 40;
const ONE_PLANE_OF_32_BITS = (32 << 16) | 1;
const VIRTUAL_SCREEN_METRICS = [76, 77, 78, 79];
const PER_MONITOR_AWARE = { v2: -4, v1: -3 };

/** Has this thread told of places in the screens' real pixels, whatever their scaling. */
export function useRealPixels(win32: Win32): void {
  if (!win32.SetThreadDpiAwarenessContext(PER_MONITOR_AWARE.v2))
    win32.SetThreadDpiAwarenessContext(PER_MONITOR_AWARE.v1);
}

/** The least rectangle that holds every monitor. */
export function virtualScreen(win32: Win32): Rect {
  const [x, y, width, height] = VIRTUAL_SCREEN_METRICS.map((index) => win32.GetSystemMetrics(index));
  return { x, y, width, height };
}

function toRgba({ data }: Image): void {
  const pixels = new Uint32Array(data.buffer, data.byteOffset, data.length / 4);
  for (let at = 0; at < pixels.length; at++) {
    const bgr = pixels[at];
    pixels[at] = 0xff00_0000 | ((bgr & 0xff) << 16) | (bgr & 0xff00) | ((bgr >> 16) & 0xff);
  }
}

/** Copies from the screen, and not from the window itself, which is black for a game that draws with the graphics card. */
export class GdiCamera implements Camera {
  readonly #win32: Win32;
  readonly #place: () => Rect | null;
  readonly #covers: (region: Rect) => Rect[];

  /** What `covers` gives is made black, as it may show what is typed into another window. */
  constructor(win32: Win32, place: () => Rect | null, covers: (region: Rect) => Rect[] = () => []) {
    this.#covers = covers;
    this.#win32 = win32;
    this.#place = place;
  }

  async next(): Promise<Screenshot> {
    // A copy holds up the thread, so timers and input get their turn first.
    await sleep(0);
    const [region, takenAt] = [this.#place(), performance.now()];
    if (!region) throw new Error('its window is minimised or closed');
    if (!intersect(region, virtualScreen(this.#win32))) throw new Error('it lies outside every screen');
    const image = this.#copy(region);
    for (const cover of this.#covers(region)) {
      const black = createImage(cover);
      toRgba(black);
      copyPixels(black, wholeOf(black), image, { x: cover.x - region.x, y: cover.y - region.y });
    }
    return { image, takenAt };
  }

  close(): void {}

  #copy({ x, y, width, height }: Rect): Image {
    const gdi = this.#win32;
    const image = createImage({ width, height });
    const screen = gdi.GetDC(0);
    const [context, bitmap] = [gdi.CreateCompatibleDC(screen), gdi.CreateCompatibleBitmap(screen, width, height)];
    const before = gdi.SelectObject(context, bitmap);
    const copied = gdi.BitBlt(context, 0, 0, width, height, screen, x, y, SRCCOPY);
    gdi.SelectObject(context, before);
    // A negative height puts the top row first.
    const header = Int32Array.of(HEADER_BYTES, width, -height, ONE_PLANE_OF_32_BITS, 0, 0, 0, 0, 0, 0, 0);
    const rows = copied && gdi.GetDIBits(context, bitmap, 0, height, image.data, header, 0);
    gdi.DeleteObject(bitmap);
    gdi.DeleteDC(context);
    gdi.ReleaseDC(0, screen);
    if (!rows) throw new Error('Windows refused to copy the screen, as it does while that is locked');
    toRgba(image);
    return image;
  }
}
