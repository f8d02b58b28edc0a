import { type ReactElement, useEffect, useRef } from 'react';
import { useSize } from '../model/pointer.ts';
import { useTheme } from '../model/theme.ts';
import type { Surface, TimeRange } from './paint.ts';

/** A canvas for one row of the timeline. It is repainted when the span, the theme or `paint` changes. */
export function Track({ span, paint }: { span: TimeRange; paint(surface: Surface): void }): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const theme = useTheme();
  // The theme reaches the canvas through its computed style.
  useEffect(() => {
    const canvas = box.current?.firstElementChild as HTMLCanvasElement;
    canvas.width = size.width * devicePixelRatio;
    canvas.height = size.height * devicePixelRatio;
    const context = canvas.getContext('2d');
    if (!context || size.width === 0) return;
    const style = getComputedStyle(canvas);
    const colours: Record<string, string> = {};
    const colour = (name: string): string => {
      colours[name] ??= style.getPropertyValue(`--${name}`);
      return colours[name];
    };
    context.scale(devicePixelRatio, devicePixelRatio);
    context.font = `10.5px ${style.fontFamily}`;
    context.textBaseline = 'middle';
    paint({ ...span, ...size, context, colour });
  }, [span, size, paint, theme]);
  return (
    <div ref={box} className="track">
      <canvas />
    </div>
  );
}
