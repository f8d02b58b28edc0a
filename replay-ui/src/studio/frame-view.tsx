import { Maximize, SquareDashed, ZoomIn, ZoomOut } from 'lucide-react';
import { type CSSProperties, type ReactElement, type ReactNode, useRef, useState } from 'react';
import { useFields } from '../model/fields.ts';
import { useKept } from '../model/kept.ts';
import { useKeys } from '../model/keys.ts';
import { usePlace } from '../model/place.ts';
import { usePlayback } from '../model/playback.ts';
import { drag, useSize, useWheel } from '../model/pointer.ts';
import { useAnswer } from '../model/query.ts';
import { clamp } from '../model/search.ts';
import { type ShownFrame, shownFrame } from '../model/studio.ts';
import type { Point, Rect, Size } from '../model/types.ts';
import { IconButton } from '../parts/controls.tsx';
import { Badge, Loading, Problem } from '../parts/feedback.tsx';
import { Picture } from '../parts/picture.tsx';

const MARGIN = 24;
const ZOOM_STEP = 1.5;
const MOST_ZOOM = 40;
const PIXELS_SHOW_FROM = 2;

/** The point of the picture that is in the middle of the window, and how large a pixel is. */
interface Camera extends Point {
  scale: number;
}

export function placed({ x, y, width, height }: Rect, scale: number): CSSProperties {
  return { left: x * scale, top: y * scale, width: width * scale, height: height * scale };
}

function framing({ x, y, width, height }: Rect, room: Size, margin: number): Camera {
  const scale = clamp(Math.min((room.width - margin) / width, (room.height - margin) / height), 0.02, MOST_ZOOM);
  return { x: x + width / 2, y: y + height / 2, scale };
}

function describePixel({ picture, captured }: ShownFrame, size: Size, { x, y }: Point): string {
  if (x < 0 || y < 0 || x >= size.width || y >= size.height) return '';
  const [column, row] = [(x * picture.width) / size.width, (y * picture.height) / size.height].map(Math.floor);
  const holdsIt = (rect: Rect): boolean =>
    column >= rect.x && column < rect.x + rect.width && row >= rect.y && row < rect.y + rect.height;
  const at = 4 * (row * picture.width + column);
  const colour = [...picture.data.subarray(at, at + 3)].map((level) => level.toString(16).padStart(2, '0')).join('');
  return `${Math.floor(x)}, ${Math.floor(y)}  ${captured && !captured.some(holdsIt) ? 'not kept' : `#${colour}`}`;
}

export function FrameView({
  size,
  tools,
  children,
}: {
  size: Size;
  tools: ReactNode;
  children(scale: number): ReactNode;
}): ReactElement {
  const window = useRef<HTMLDivElement>(null);
  const room = useSize(window);
  const { data, error } = useAnswer(shownFrame);
  const overlays = usePlayback((playback) => playback.overlays);
  const fields = useFields();
  const [chosen, setCamera] = useKept<Camera | null>(`camera ${usePlace((place) => place.recording)}`, null);
  const [pointer, setPointer] = useState<Point | null>(null);
  const fit = framing({ x: 0, y: 0, ...size }, room, MARGIN);
  const camera = chosen ?? fit;
  const { scale } = camera;
  const corner = {
    x: Math.round(room.width / 2 - camera.x * scale),
    y: Math.round(room.height / 2 - camera.y * scale),
  };

  const pointOf = ({ clientX, clientY }: { clientX: number; clientY: number }): Point => {
    const { left, top } = (window.current as HTMLElement).getBoundingClientRect();
    return { x: (clientX - left - corner.x) / scale, y: (clientY - top - corner.y) / scale };
  };
  const zoom = (factor: number, { x, y }: Point = camera): void => {
    const by = Math.min(MOST_ZOOM, scale * factor) / scale;
    const next = { x: x + (camera.x - x) / by, y: y + (camera.y - y) / by, scale: scale * by };
    setCamera(next.scale <= Math.min(1, fit.scale) ? null : next);
  };
  const pan = (by: Point): void =>
    setCamera(
      chosen && {
        scale,
        x: clamp(camera.x - by.x / scale, 0, size.width),
        y: clamp(camera.y - by.y / scale, 0, size.height),
      },
    );
  const zoomToField = (): void => {
    const { field } = usePlace.getState();
    const region = data?.moment?.readings[field]?.region ?? fields.find(({ name }) => name === field)?.region;
    setCamera(region && !chosen ? framing(region, room, 6 * MARGIN) : null);
  };
  const toggleOverlays = (): void => usePlayback.setState({ overlays: !overlays });
  useKeys({
    '+': () => zoom(ZOOM_STEP),
    '=': () => zoom(ZOOM_STEP),
    '-': () => zoom(1 / ZOOM_STEP),
    0: () => setCamera(null),
    z: zoomToField,
    h: toggleOverlays,
  });
  useWheel(window, (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / 400), pointOf(event));
  });

  return (
    <section className="stage" aria-label="Picture">
      <div className="toolbar">
        {tools}
        {data?.captured && (
          <Badge title="Only the bright parts were kept. The rest is a preview, which may be five seconds old.">
            Regions only
          </Badge>
        )}
        <span className="mono muted clip pixel" title="The pixel under the pointer">
          {data && pointer && describePixel(data, size, pointer)}
        </span>
        <div className="row zooming">
          <IconButton icon={SquareDashed} label="Overlays" keys="H" pressed={overlays} onClick={toggleOverlays} />
          <IconButton icon={ZoomOut} label="Zoom out" keys="-" onClick={() => zoom(1 / ZOOM_STEP)} />
          <span className="zoom wide">{Math.round(scale * 100)}%</span>
          <IconButton icon={ZoomIn} label="Zoom in" keys="+" onClick={() => zoom(ZOOM_STEP)} />
          <IconButton icon={Maximize} label="Fit the picture" keys="0" onClick={() => setCamera(null)} />
        </div>
      </div>
      <div
        ref={window}
        className="window"
        onPointerDown={(event) => drag(event, pan)}
        onPointerMove={(event) => setPointer(pointOf(event))}
        onPointerLeave={() => setPointer(null)}
      >
        {data ? (
          <div
            className="sheet"
            data-frame={data.frame}
            style={{ ...placed({ x: 0, y: 0, ...size }, scale), left: corner.x, top: corner.y }}
          >
            <Picture
              source={data.picture}
              label={`Frame ${data.frame + 1}`}
              className={scale >= PIXELS_SHOW_FROM ? 'pixels' : ''}
            />
            {overlays && children(scale)}
          </div>
        ) : (
          <div className="centre">{error ? <Problem text={error} /> : <Loading>Loading the frame</Loading>}</div>
        )}
      </div>
    </section>
  );
}
