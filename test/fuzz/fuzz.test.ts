import { expect, it } from 'vitest';
import { fuzz } from './fuzz.ts';

it('mutated files work or are refused, within the caps on time and memory', async () => {
  const { failures, outcomes } = await fuzz(250, 1);
  expect(failures).toEqual([]);
  // Were everything refused, the mutations would be testing only the first check.
  for (const kind of ['recording', 'labels', 'profile']) {
    expect(outcomes[kind].used).toBeGreaterThan(3);
    expect(outcomes[kind].refused).toBeGreaterThan(3);
  }
});
