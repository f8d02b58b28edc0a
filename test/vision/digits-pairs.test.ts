import { expect, it } from 'vitest';
import { readEveryValue } from '../support/every-value.ts';

it('reads every count of a long day, kerned pairs such as 41 and 70 too, after 45 s of teaching', async () => {
  const { count, missed } = await readEveryValue('classic');
  expect([count > 300, missed]).toEqual([true, []]);
});
