import { join } from 'node:path';
import { ROOT } from './cli.ts';
import { lampBot, paint } from './footage.ts';

/** Files as format version 1 wrote them. They are never made again: a new version gets a folder of its own. */
export const FROZEN = join(ROOT, 'test/fixtures/v1');
export const FROZEN_V2 = join(ROOT, 'test/fixtures/v2');
export const FROZEN_V3 = join(ROOT, 'test/fixtures/v3');
export const FROZEN_V4 = join(ROOT, 'test/fixtures/v4');

export const EVERY_GESTURE = [
  { kind: 'click', x: 1, y: 2, button: 'right', count: 2, holdMs: 90, modifiers: ['Shift'] },
  { kind: 'drag', from: { x: 1, y: 1 }, to: { x: 6, y: 5 }, durationMs: 200 },
  { kind: 'scroll', x: 3, y: 3, dy: 120, dx: -4 },
  { kind: 'move', x: 4, y: 4 },
  { kind: 'key', key: 'Ctrl+A', holdMs: 30 },
  { kind: 'keyDown', key: 'w' },
  { kind: 'keyUp', key: 'w' },
  { kind: 'type', text: 'é"!' },
];

/** What made the frozen recording of version 2: it answers a tick with every gesture. */
export const gestureBot = () => ({
  ...lampBot(),
  step: (state, { kind, ms }) => ({
    state,
    effects: kind === 'tick' ? EVERY_GESTURE.map((each, id) => ({ ...each, id, expiresMs: ms, label: 'try' })) : [],
  }),
});

/** The frozen recording's pictures. Flat art is stored under deflate, and grain as bit planes. */
export const flatArt = (level: number) => paint({ width: 8, height: 8 }, (_, y) => [level, y * 20, 255 - level]);
export const grain = (seed: number) =>
  paint({ width: 13, height: 9 }, (x, y) =>
    [x * x + y + seed, 5 * x + y * y * seed, 31 * x * y + x].map((v) => v % 256),
  );
