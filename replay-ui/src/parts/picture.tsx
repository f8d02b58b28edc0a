import { type ReactElement, useLayoutEffect, useRef } from 'react';
import type { Rect, Size } from '../model/types.ts';

interface Props {
  source: ImageData | ImageBitmap;
  label: string;
  /** The part to show, on a canvas of `size`, which the source may be a scaled copy of. */
  part?: { region: Rect; size: Size };
  className?: string;
}

export function Picture({ source, label, part, className }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { region, size } = part ?? { region: { x: 0, y: 0, width: source.width, height: source.height }, size: source };
  const [across, down] = [source.width / size.width, source.height / size.height];
  const [x, y] = [Math.round(region.x * across), Math.round(region.y * down)];
  const [width, height] = [region.width * across, region.height * down].map((length) =>
    Math.max(1, Math.round(length)),
  );
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (source instanceof ImageData) context?.putImageData(source, -x, -y, x, y, width, height);
    else context?.drawImage(source, -x, -y);
  }, [source, x, y, width, height]);
  return <canvas ref={canvas} className={className} width={width} height={height} role="img" aria-label={label} />;
}
