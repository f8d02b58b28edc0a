import { join } from 'node:path';
import { expect, it } from 'vitest';
import { driveBot } from '../../src/testing/index.ts';
import { ROOT } from '../support/cli.ts';

const profile = (name: string) => join(ROOT, 'templates', name);

it("drives a user's bot with written readings", async () => {
  const moles = await driveBot(profile('moles'));
  expect(moles.show({ hole2: 'bomb' }, 1000)).toEqual([]);
  expect(moles.frame({ hole2: 'mole' })).toEqual([]);
  expect(moles.frame({ hole2: 'mole' })).toMatchObject([{ name: 'mole' }, { kind: 'click', x: 320, y: 150 }]);
  expect([moles.answer(), moles.wait(500), moles.state.clicks, moles.ms]).toEqual([[], [], 1, 1600]);
  expect(moles.command('stop')).toMatchObject([{ kind: 'stop' }]);
  expect(() => moles.frame({ hole7: 'mole' })).toThrow(/no reading "hole7"/);
});

it('drives a bundled bot, with settings of its own', async () => {
  const tables = await driveBot(profile('tables'), { patterns: 'BBB-P' });
  for (const red of [1, 2, 3, 4])
    for (let timer = 9; timer >= -2; timer--) {
      const shown = { 'table1.timer': Math.max(0, timer), 'table1.blue': 1, 'table1.red': red + Number(timer < 0) };
      if (tables.actions.length === 0) tables.show(shown, 1000);
    }
  expect(tables.actions).toMatchObject([{ label: 'table1 choose', x: 110 }]);
});
