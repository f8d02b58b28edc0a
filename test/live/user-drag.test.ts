import { expect, test } from 'vitest';
import { UserInputReader } from '../../src/live/input/user-input.ts';

test('a drag whose end is heard of late still starts where its press was heard of', () => {
  const [reader, size] = [new UserInputReader(), { width: 100, height: 100 }];
  const event = (down: boolean, x: number, ms: number) =>
    ({ type: 'button', button: 'left', down, at: { x, y: 0.5 }, ms, modifiers: [] }) as never;
  reader.read(event(true, 0.1, 1000), size, 5000);
  expect(reader.read(event(false, 0.9, 1150), size, 5700)).toMatchObject({ kind: 'userDrag', durationMs: 700 });
});
