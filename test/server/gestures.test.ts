import { expect, it } from 'vitest';
import { describeEffect, describeInput } from '../../src/server/log-entries.ts';
import { annotate } from '../../src/tools/inspect/annotate.ts';
import { grey } from '../support/footage.ts';
import { EVERY_GESTURE } from '../support/frozen.ts';

it('the UI is given every gesture with its places, and a refusal with its reason', () => {
  const shown = EVERY_GESTURE.map((gesture) => describeEffect({ ...gesture, label: 'try' }));
  expect(shown.every(({ isGesture }) => isGesture)).toBe(true);
  expect(shown[1]).toMatchObject({ name: 'drag', point: { x: 1, y: 1 }, to: { x: 6, y: 5 } });
  expect(shown[7].name).toBe('type "é\\"!"');
  const refusal = { kind: 'actionResult', ms: 0, id: 4, status: 'blocked', reason: 'it is covered' };
  expect(describeInput(refusal)).toMatchObject({ kind: 'trouble', text: 'blocked, as it is covered' });
});

it.each(EVERY_GESTURE)('an export draws a $kind', (gesture) => {
  const { data } = annotate(grey({ width: 400, height: 400 }, 0), {}, { width: 8, height: 8 }, [gesture]);
  const redAt = (x, y) => data[(y * 400 + x) * 4];
  expect(data.filter((level, at) => at % 4 === 0 && level === 255).length).toBeGreaterThan(100);
  // Halfway along the drag.
  expect(redAt(175, 150) === 255).toBe(gesture.kind === 'drag');
});
