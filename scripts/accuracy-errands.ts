// Plays the errands game in a browser, and judges each run by the game's own record:
// npm run accuracy:errands [-- written|generated [SEEDS]]

import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bot, ROOT, scratch } from '../test/support/cli.ts';
import { playErrands, recordPerson } from '../test/support/errands.ts';
import { IS_SMOKE, missedTarget, sized } from '../test/support/size.ts';
import '../test/support/kits.ts';

const [only, count] = process.argv.slice(2);
const AT_ONCE = 2;
const MOST_SECONDS = sized(150, 1);

async function tally(name: string, cwd: string, firstSeed: number, runs: number, { verifies = false }): Promise<void> {
  const seeds = Array.from({ length: Number(count ?? sized(runs, 1)) }, (_, at) => firstSeed + at);
  const sums = {
    runs: seeds.length,
    finished: 0,
    verified: 0,
    'pop-ups': 0,
    'actions that a pop-up took': 0,
    mistakes: 0,
  };
  const work = async (): Promise<void> => {
    for (let seed = seeds.shift(); seed !== undefined; seed = seeds.shift()) {
      const { record, run, recording } = await playErrands(cwd, { seed }, MOST_SECONDS);
      // A smoke run is cut short and not judged, so a bot that cannot play at all must show here.
      if (IS_SMOKE) assert.equal(run.code, 0, run.stderr);
      const verify = verifies ? await bot(['replay', recording, '--profile', 'profile', '--verify'], { cwd }) : null;
      const isFinished = run.code === 0 && record.finished && record.name === 'Robin';
      sums.finished += Number(isFinished);
      sums.verified += Number(verify?.code === 0);
      sums['pop-ups'] += record.popUpsClosed;
      sums['actions that a pop-up took'] += record.swallowed;
      sums.mistakes += record.mistakes.length;
      if (isFinished && !verify?.code && record.mistakes.length === 0) continue;
      console.log(
        `${name}, seed ${seed}: ${JSON.stringify(record)}\n${run.stderr}${verify?.code ? verify.stdout : ''}`,
      );
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  console.log(
    `${name}: ${Object.entries(sums)
      .map(([what, sum]) => `${sum} ${what}`)
      .join(', ')}`,
  );
  if (sums.finished < sums.runs || (verifies && sums.verified < sums.runs)) missedTarget();
}

if (only !== 'generated') {
  const cwd = scratch();
  cpSync(join(ROOT, 'templates/errands'), join(cwd, 'profile'), { recursive: true });
  await tally('The bundled script', cwd, 101, 50, { verifies: true });
}
if (only !== 'written') {
  const cwd = scratch();
  await recordPerson(cwd, 'play', 200, [], sized(6, 0));
  const { stdout, stderr } = await bot(['codegen', 'play', '--out', 'profile'], { cwd });
  console.log(stdout + stderr + readFileSync(join(cwd, 'profile/bot.ts'), 'utf8'));
  await tally('The generated script', cwd, 201, 20, {});
}
