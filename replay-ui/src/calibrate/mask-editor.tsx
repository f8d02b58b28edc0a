import { type KeyboardEvent, type PointerEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { drag } from '../model/pointer.ts';
import { clamp } from '../model/search.ts';
import type { Point, Rect, Size } from '../model/types.ts';
import { Picture } from '../parts/picture.tsx';
import { ARROWS } from './handle.tsx';

const MASK_COLOUR = [255, 0, 170, 190];
const TALLEST = 220;
const PENS: Record<string, BrushMode> = { ' ': 'paints', Delete: 'erases', Backspace: 'erases' };

type BrushMode = 'paints' | 'erases';

interface Props {
  picture: ImageData;
  region: Rect;
  size: Size;
  /** A 1 for each pixel of the region that matching should ignore. */
  mask: Uint8Array;
  onChange(mask: Uint8Array): void;
}

function dab(mask: Uint8Array, { width, height }: Size, centre: Point, radius: number, value: number): void {
  for (let y = Math.max(0, Math.floor(centre.y - radius)); y < Math.min(height, centre.y + radius); y++)
    for (let x = Math.max(0, Math.floor(centre.x - radius)); x < Math.min(width, centre.x + radius); x++)
      if (Math.hypot(x + 0.5 - centre.x, y + 0.5 - centre.y) <= radius) mask[y * width + x] = value;
}

function stroke(mask: Uint8Array, size: Size, from: Point, to: Point, brush: number, pen: BrushMode): void {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y)) || 1;
  for (let step = 1; step <= steps; step++) {
    const centre = { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps };
    dab(mask, size, centre, Math.max(0.71, brush / 2), Number(pen === 'paints'));
  }
}

export function MaskEditor({ picture, region, size, mask, onChange }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [brush, setBrush] = useState(6);
  const { width, height } = region;
  // For the keyboard: the pixel under the brush, and what the brush does while it is down.
  const [cursor, setCursor] = useState({ x: width >> 1, y: height >> 1 });
  const [pen, setPen] = useState<BrushMode | null>(null);
  useEffect(() => {
    const layer = new ImageData(width, height);
    for (const [pixel, hidden] of mask.entries()) if (hidden) layer.data.set(MASK_COLOUR, pixel * 4);
    canvas.current?.getContext('2d')?.putImageData(layer, 0, 0);
  }, [mask, width, height]);

  const paint = (start: PointerEvent): void => {
    const box = start.currentTarget.getBoundingClientRect();
    const painted = mask.slice();
    const pointOf = ({ x, y }: Point): Point => ({
      x: ((start.clientX + x - box.left) * width) / box.width,
      y: ((start.clientY + y - box.top) * height) / box.height,
    });
    let last = pointOf({ x: 0, y: 0 });
    const follow = (by: Point): void => {
      const to = pointOf(by);
      stroke(painted, region, last, to, brush, start.shiftKey ? 'erases' : 'paints');
      last = to;
      onChange(painted.slice());
    };
    follow({ x: 0, y: 0 });
    drag(start, follow);
  };
  const steer = (event: KeyboardEvent): void => {
    const [way, pressed] = [ARROWS[event.key], PENS[event.key]];
    if (!way && !pressed) return;
    event.preventDefault();
    if (pressed && event.repeat) return;
    const step = event.shiftKey ? 10 : 1;
    const to = way
      ? { x: clamp(cursor.x + way.x * step, 0, width - 1), y: clamp(cursor.y + way.y * step, 0, height - 1) }
      : cursor;
    const down = pressed === pen ? null : (pressed ?? pen);
    setCursor(to);
    setPen(down);
    if (!down) return;
    const painted = mask.slice();
    const middle = ({ x, y }: Point): Point => ({ x: x + 0.5, y: y + 0.5 });
    stroke(painted, region, middle(cursor), middle(to), brush, down);
    onChange(painted);
  };
  const percent = (pixels: number, whole: number): string => `${(100 * pixels) / whole}%`;
  const hidden = mask.reduce((sum, one) => sum + one, 0);
  const isCorner = (pixel: number): boolean =>
    Math.hypot((2 * (pixel % width) + 1) / width - 1, (2 * Math.floor(pixel / width) + 1) / height - 1) > 1;
  return (
    <>
      <button
        type="button"
        aria-label="Mask"
        aria-describedby="mask-help"
        className="mask"
        style={{ aspectRatio: width / height, maxWidth: (TALLEST * width) / height }}
        onPointerDown={paint}
        onKeyDown={steer}
        onBlur={() => setPen(null)}
      >
        <Picture className="pixels" source={picture} part={{ region, size }} label="The template" />
        <canvas ref={canvas} className="pixels" width={width} height={height} />
        <i
          className={`brush ${pen ?? ''}`}
          style={{
            left: percent(cursor.x + 0.5, width),
            top: percent(cursor.y + 0.5, height),
            width: percent(brush, width),
          }}
        />
      </button>
      <p className="muted" id="mask-help">
        Paint over what matching should ignore, such as the background; <kbd>Shift</kbd> erases. Or move the brush with
        the arrows: <kbd>Space</kbd> lowers and lifts it, and <kbd>Delete</kbd> the eraser.
      </p>
      <p role="status">
        {Math.round((100 * hidden) / mask.length)}% is ignored.{pen && ` The brush is down, and ${pen}.`}
      </p>
      <div className="row">
        <span className="muted">Brush</span>
        <input
          type="range"
          className="grow"
          aria-label="Brush size"
          title="Brush size"
          min="1"
          max="60"
          value={brush}
          onChange={({ target }) => setBrush(Number(target.value))}
        />
        <button type="button" onClick={() => onChange(mask.map((one, pixel) => one || Number(isCorner(pixel))))}>
          Oval
        </button>
        <button type="button" onClick={() => onChange(mask.map((one) => 1 - one))}>
          Invert
        </button>
        <button type="button" onClick={() => onChange(new Uint8Array(mask.length))}>
          Clear
        </button>
      </div>
    </>
  );
}
