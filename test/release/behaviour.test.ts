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

it('a profile and a pass of version 2 keep their fingerprint', async () => {
  const dir = join(ROOT, 'test/fixtures/v2/moles');
  const pass = readPass(dir);
  expect(pass).toMatchObject({ version: 2, evidence: [{ actions: 19 }] });
  expect((await loadBot(dir)).standing.fingerprint).toBe(pass?.fingerprint);
});
