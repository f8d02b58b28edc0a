import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { replay } from '../../src/gate/replay.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { readPass } from '../../src/profile/pass.ts';
import { valuesOf } from '../../src/recording/recorder.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { DETECTOR_BEHAVIOUR_VERSION } from '../../src/vision/behaviour.ts';
import { ROOT } from '../support/cli.ts';

const KNOWN = JSON.parse(readFileSync(join(ROOT, 'test/release/behaviour.json'), 'utf8'));

it.each(['tables-check', 'monitor-check', 'fishing-dusk'])(
  'what is seen and done in %s changes only with a behaviour version',
  async (name) => {
    const { bot, definition, close } = await loadBot(join(ROOT, 'templates', name.split('-')[0]));
    const hash = createHash('sha256');
    const onStep = ({ readings, effects }) =>
      void hash.update(JSON.stringify([readings && valuesOf(readings), effects]));
    await replay(openRecording(join(ROOT, 'recordings', name)), bot, {
      identity: definition,
      observers: [{ onStep }],
    }).finally(close);
    const key = `${name}, detectors ${DETECTOR_BEHAVIOUR_VERSION}, bot ${definition.behaviourVersion}`;
    const advice = `Raise the version of what changed, and add "${key}" to behaviour.json. For a remade recording, replace its line`;
    expect(hash.digest('hex').slice(0, 16), advice).toBe(KNOWN[key]);
  },
);

it('a pass of each version opens, and one of today keeps its fingerprint', async () => {
  const [old, dir] = [2, 3].map((version) => join(ROOT, `test/fixtures/v${version}/moles`));
  expect(readPass(old)).toMatchObject({ version: 2, evidence: [{ actions: 19 }] });
  expect(readPass(dir)).toMatchObject({ version: 3, evidence: [{ actions: 19 }] });
  expect((await loadBot(dir)).fingerprint.fingerprint).toBe(readPass(dir)?.fingerprint);
});
