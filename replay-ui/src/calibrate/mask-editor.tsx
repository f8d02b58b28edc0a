import { type PointerEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { drag } from '../model/pointer.ts';
import type { Point, Rect, Size } from '../model/types.ts';
import { Picture } from '../parts/picture.tsx';

const MASK_COLOUR = [255, 0, 170, 190];
const TALLEST = 220;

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

export function MaskEditor({ picture, region, size, mask, onChange }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [brush, setBrush] = useState(6);
  const { width, height } = region;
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
    const stroke = (by: Point): void => {
      const to = pointOf(by);
      const steps = Math.ceil(Math.hypot(to.x - last.x, to.y - last.y)) || 1;
      for (let step = 1; step <= steps; step++) {
        const centre = { x: last.x + ((to.x - last.x) * step) / steps, y: last.y + ((to.y - last.y) * step) / steps };
        dab(painted, region, centre, Math.max(0.71, brush / 2), start.shiftKey ? 0 : 1);
      }
      last = to;
      onChange(painted.slice());
    };
    stroke({ x: 0, y: 0 });
    drag(start, stroke);
  };
  const isCorner = (pixel: number): boolean =>
    Math.hypot((2 * (pixel % width) + 1) / width - 1, (2 * Math.floor(pixel / width) + 1) / height - 1) > 1;
  return (
    <>
      <div
        className="mask"
        style={{ aspectRatio: width / height, maxWidth: (TALLEST * width) / height }}
        onPointerDown={paint}
      >
        <Picture className="pixels" source={picture} part={{ region, size }} label="The template" />
        <canvas ref={canvas} className="pixels" width={width} height={height} />
      </div>
      <p className="muted">Paint over what matching should ignore, such as the background. Shift erases.</p>
      <div className="row">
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
        <button type="button" onClick={() => onChange(mask.map((hidden, pixel) => hidden || Number(isCorner(pixel))))}>
          Oval
        </button>
        <button type="button" onClick={() => onChange(mask.map((hidden) => 1 - hidden))}>
          Invert
        </button>
        <button type="button" onClick={() => onChange(new Uint8Array(mask.length))}>
          Clear
        </button>
      </div>
    </>
  );
}
