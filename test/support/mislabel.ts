import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withLabels } from '../../src/gate/find.ts';
import { openRecording } from '../../src/recording/recording.ts';

/** Gives a number's field a wrong label in one frame, which is too little to fail the gate. */
export function mislabelOneFrame(dir: string, name: string) {
  const path = join(dir, 'labels.csv');
  const { recording, labels } = withLabels(openRecording(dir));
  const ms = recording.times[200];
  const others = readFileSync(path, 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith(`${name},`));
  const rows = labels
    .filter(({ field }) => field === name)
    .flatMap(({ fromMs, toMs, value }) =>
      fromMs <= ms && ms < toMs
        ? [
            [fromMs, ms, value],
            [ms, ms + 1, 777],
            [ms + 1, toMs, value],
          ]
        : [[fromMs, toMs, value]],
    );
  writeFileSync(path, [...others, ...rows.map((row) => `${name},${row}`), ''].join('\n'));
}
