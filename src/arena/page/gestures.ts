import type { Point, Size } from '../../core/geometry.ts';
import type { Action } from '../game.ts';

/** Turns presses, drags, the wheel and typing on the canvas into a game's actions. */
export function listenForGestures(
  canvas: HTMLCanvasElement,
  size: Size,
  nowMs: () => number,
  act: (action: Action) => void,
): void {
  const placeOf = ({ clientX, clientY }: MouseEvent): Point => {
    const box = canvas.getBoundingClientRect();
    const scale = size.width / box.width;
    return { x: (clientX - box.x) * scale, y: (clientY - box.y) * scale };
  };
  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    act({ type: 'press', ms: nowMs(), ...placeOf(event) });
  });
  canvas.addEventListener('pointermove', (event) => {
    if (event.buttons > 0) act({ type: 'pull', ms: nowMs(), ...placeOf(event) });
  });
  canvas.addEventListener('pointerup', (event) => act({ type: 'release', ms: nowMs(), ...placeOf(event) }));
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    act({ type: 'wheel', ms: nowMs(), ...placeOf(event), dy: event.deltaY });
  };
  canvas.addEventListener('wheel', onWheel, { passive: false });
  addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
    if (!ctrlKey && !metaKey) act({ type: 'typed', ms: nowMs(), key });
  });
}
