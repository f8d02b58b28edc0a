// Whole processes, as a save in an editor would start them.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LABELS_FILE } from '../src/recording/manifest.ts';
import { sized } from '../test/support/size.ts';
import type { Finding } from './measure.ts';
import { against, summarise } from './measure.ts';
import { recordWatched, taughtProfile } from './support/footage.ts';
import { costOfBot, gateArgs } from './support/process.ts';

const SECONDS = sized(1200, 3);

export async function run(): Promise<Finding[]> {
  const [recording, profile] = [
    await recordWatched({ skin: 'glass', seed: 2, seconds: SECONDS }),
    await taughtProfile('glass'),
  ];
  const labels = join(recording, LABELS_FILE);
  const gate = () => {
    const { wallMs, stdout } = costOfBot(...gateArgs(recording, profile).filter((flag) => flag !== '--no-cache'));
    return { seconds: wallMs / 1000, score: JSON.parse(stdout).recordings[0].score };
  };
  const dropLastLabel = () =>
    writeFileSync(labels, readFileSync(labels, 'utf8').replace(/(?<=\n).*timer.*\n(?![\s\S]*timer)/, ''));
  const first = gate();
  const again = Array.from({ length: sized(3, 1) }, gate);
  const edited = again.map(() => {
    dropLastLabel();
    return gate();
  });
  assert.deepEqual(again[0].score, first.score);
  assert.notDeepEqual(edited[0].score, first.score);
  const uncached = summarise(`A first gate, on ${SECONDS} s of six tables over video`, 's', [first.seconds]);
  return Object.entries({ 'A second gate': again, 'A gate after a label edit': edited }).flatMap(([name, runs]) =>
    against(
      summarise(
        name,
        's',
        runs.map(({ seconds }) => seconds),
      ),
      uncached,
      `faster: ${name.toLowerCase()}`,
      20,
    ),
  );
}
