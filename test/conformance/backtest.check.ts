import assert from 'node:assert/strict';
import { join } from 'node:path';
import { bot } from '../support/cli.ts';
import type { Checks } from './run.ts';

export const checks: Checks = {
  async 'backtest on logged shoes'(data) {
    const args = ['backtest', join(data, 'shoes/shoes.csv'), '--patterns', 'BBP-P;BPB-B'];
    const { rounds, decisions, correct, incorrect, ties, chance } = JSON.parse((await bot([...args, '--json'])).stdout);
    assert.deepEqual(
      { rounds, decisions, correct, incorrect, ties },
      { rounds: 741, decisions: 131, correct: 67, incorrect: 54, ties: 10 },
    );
    assert.equal(chance.distinguishable, false);
    assert.match((await bot(args)).stdout, /cannot be told from chance/);
    return `${correct} of ${correct + incorrect} correct in ${rounds} rounds, p = ${chance.pValue.toFixed(2)}`;
  },
};
