import { expect, it } from 'vitest';
import { readEveryValue } from '../support/every-value.ts';

it.each(['classic', 'crowded'])('reads every count of a long day in %s, pairs such as 41 and 49 too', async (skin) => {
  const { count, missed } = await readEveryValue(skin);
  expect([count > 300, missed]).toEqual([true, []]);
});
