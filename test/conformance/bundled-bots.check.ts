// Faults that the bundled bots had on other people's games, each with its profile as it was given.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { replay } from '../../src/gate/replay.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { bot, scratch } from '../support/cli.ts';
import type { Checks } from './run.ts';

/** Runs commands in a copy of a fault's folder, since fonts and passes are written there. */
function copyOf(data: string, fault: string, cwd = scratch()) {
  cpSync(join(data, 'faults', fault), cwd, { recursive: true });
  if (process.platform !== 'win32') execFileSync('chmod', ['-R', 'u+w', cwd]);
  return async (...args: string[]) => {
    const { code, stdout, stderr } = await bot(args, { cwd });
    assert.equal(code, 0, `bot ${args.join(' ')} exited ${code}\n${stdout}${stderr}`);
    return stdout;
  };
}

const GATE = ['--profile', 'profile', '--assert-accuracy', '0.99', '--json'];
const scoreIn = (report: string) => JSON.parse(report).recordings[0].score;

export const checks: Checks = {
  async 'countdown-caption: TIME : 16 is taught as 16'(data) {
    const cwd = scratch();
    await copyOf(data, 'countdown-caption', cwd)('teach', 'rec', '--profile', 'profile', '--from-countdown');
    const { bot: tables, definition: identity, close } = await loadBot(join(cwd, 'profile'));
    const { transcript } = await replay(openRecording(join(cwd, 'rec')), tables, { identity }).finally(close);
    const values = transcript.changes.flatMap(([, field, seen]) =>
      field === 'table1.timer' ? (seen?.value ?? []) : [],
    );
    // The game counts from 20 to 0, and starts again.
    const [first] = values as number[];
    assert.ok(first <= 20 && values.length > 20, String(values));
    assert.deepEqual(
      values,
      values.map((_, at) => 20 - ((20 - first + at) % 21)),
    );
    return `${values.length} values in order, from ${first}`;
  },
  async 'wins-default: hand totals are told from win counts'(data) {
    const [{ hits, falseAlarms }] = scoreIn(await copyOf(data, 'wins-default')('replay', 'rec', ...GATE)).events;
    assert.deepEqual([hits, falseAlarms], [1, 0]);
    return 'P';
  },
  async 'fishing-defaults: bites are told from swell and nibbles'(data) {
    const run = copyOf(data, 'fishing-defaults');
    await run('import', 'boy.mp4', '--labels', 'labels.csv', '--out', 'rec');
    const [{ hits, falseAlarms, delayMs }] = scoreIn(await run('replay', 'rec', ...GATE)).events;
    assert.deepEqual([hits, falseAlarms], [8, 0]);
    return `8 of 8 bites and none false, median delay ${delayMs.median} ms`;
  },
};
