import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { replay } from '../../src/gate/replay.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { LAMP_BOT, lampBot, lampInputs, recordLamp } from '../support/footage.ts';

const inputs = [...lampInputs([10, 150, 10, 250]), { kind: 'tick', ms: 900 } as const];

async function verify(dir: string, changes = {}, identity = LAMP_BOT) {
  return (await replay(openRecording(dir), lampBot(changes), { identity, verify: true })).verification;
}

describe('verify', () => {
  it('passes the bot that made the recording', async () => {
    expect(await verify(await recordLamp(inputs))).toEqual({ steps: 5, statesCompared: true, difference: null });
  });

  it.each([
    [{ threshold: 200 }, { field: 'lamp', recorded: 'on', replayed: 'off' }],
    [{ clickX: 2 }, { field: 'effects[1].x', recorded: 1, replayed: 2 }],
    [{ countBy: 2 }, { field: 'state' }],
  ])('names the first step and field that %j changes', async (changes, difference) => {
    expect((await verify(await recordLamp(inputs), changes))?.difference).toMatchObject({
      step: 2,
      ms: 100,
      ...difference,
    });
  });

  it('compares only readings and effects once the state has a new version', async () => {
    const [dir, refactored] = [await recordLamp(inputs), { ...LAMP_BOT, stateVersion: 2 }];
    expect(await verify(dir, { countBy: 2 }, refactored)).toEqual({
      steps: 5,
      statesCompared: false,
      difference: null,
    });
    expect((await verify(dir, { clickX: 2 }, refactored))?.difference).not.toBeNull();
  });

  it('goes as far as the last whole step of a run that was killed', async () => {
    const journal = join(await recordLamp(inputs), 'journal.jsonl');
    truncateSync(journal, readFileSync(journal, 'utf8').lastIndexOf('{"result"') + 12);
    expect(await verify(join(journal, '..'))).toMatchObject({ steps: 4, difference: null });
  });
});
