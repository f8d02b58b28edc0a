import { expect, test } from 'vitest';
import { playIdleDays } from '../support/idle.ts';

test("the idle game's script plays on through lost clicks, pop-ups, reloads and kills", async () => {
  const { record, faults } = await playIdleDays(0.2, 4);
  expect(record).toMatchObject({ gifts: [0], mistakes: [] });
  expect(
    Math.min(record.bought.length, record.offers, record.gems, faults.lost, faults.reloads, faults.restarts),
  ).toBeGreaterThan(0);
});
