import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { runLoop } from '../../src/core/loop.ts';
import { replay } from '../../src/gate/replay.ts';
import { ExactStorage } from '../../src/recording/frame-storage.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { RecordingFiles } from '../../src/recording/recording-files.ts';
import { cutClip } from '../../src/tools/clip/clip.ts';
import { scratch } from '../support/cli.ts';
import { LAMP_BOT, lampBot, lampInputs, scriptedWorld } from '../support/footage.ts';

const LEVELS = Array.from({ length: 40 }, (_, at) => at + 1);

/** Reads the lamp slowly too, once `ready` lets it, and tells of each answer. */
function slowBot(ready = async () => {}, error = 0) {
  const quick = lampBot();
  return {
    ...quick,
    async seeSlowly(sight) {
      const { level } = await quick.see(sight);
      await ready();
      return { level: { ...level, value: level.value + error } };
    },
    step: (state, { slow, ms }) => ({
      state,
      effects: slow
        ? [{ kind: 'event', name: 'slow', value: `${slow.readings.level.value} from ${slow.ms} at ${ms}` }]
        : [],
    }),
  };
}

function listener() {
  const heard: string[] = [];
  return { heard, onStep: ({ effects }) => void heard.push(...effects.map(({ value }) => value)) };
}

describe('slow sight', () => {
  /** Each answer is held back until seven more frames have been seen, which a loop that waited would never reach. */
  async function runLive() {
    const dir = join(scratch(), 'rec');
    const files = new RecordingFiles(dir, { id: 'slow', source: 'live', bot: LAMP_BOT });
    const [script, events] = [scriptedWorld(lampInputs(LEVELS, 1000)), listener()];
    let [frames, release] = [0, () => {}];
    const next = async () => {
      await new Promise(setImmediate);
      if (frames++ % 7 === 0) release();
      await new Promise(setImmediate);
      return script.next();
    };
    const bot = slowBot(() => new Promise<void>((resolve) => (release = resolve)));
    await runLoop(
      bot,
      { ...script, next, isRealTime: true },
      { observers: [new Recorder(new ExactStorage(), [files]), events] },
    );
    files.close();
    return { dir, heard: events.heard };
  }
  const verify = async (dir: string, bot) =>
    (await replay(openRecording(dir), bot, { identity: LAMP_BOT, verify: true })).verification;

  it('never holds up a live loop, and replay works its answers out again at the same frames', async () => {
    const { dir, heard } = await runLive();
    expect(heard.slice(0, 2)).toEqual(['1 from 0 at 7000', '8 from 7000 at 14000']);
    expect(await verify(dir, slowBot())).toMatchObject({ steps: 40, difference: null });
    expect((await verify(dir, slowBot(undefined, 1))).difference).toMatchObject({ step: 8 });
  });

  it('is answered from the journal where a clip begins in the midst of it', async () => {
    const { dir } = await runLive();
    const out = join(scratch(), 'clip');
    await cutClip(dir, { from: 17_000, to: 39_000, out });
    const events = listener();
    await replay(openRecording(out), slowBot(), { identity: LAMP_BOT, observers: [events] });
    expect(events.heard).toEqual(['15 from 14000 at 21000', '22 from 21000 at 28000', '29 from 28000 at 35000']);
  });

  it('takes a second on footage where no bot ran', async () => {
    const events = listener();
    await runLoop(slowBot(), scriptedWorld(lampInputs(LEVELS.slice(0, 8), 300)), { observers: [events] });
    expect(events.heard).toEqual(['1 from 0 at 1200']);
  });

  it('has ended before a reload closes its readers', async () => {
    const order: string[] = [];
    const bot = slowBot(() => sleep(50).then(() => void order.push('answer')));
    const inputs = [...lampInputs([1]), { kind: 'command', ms: 1, command: { name: 'reload' } }];
    await runLoop(bot, scriptedWorld(inputs), { reload: async () => void order.push('reload') });
    expect(order).toEqual(['answer', 'reload']);
  });

  it('is begun again after a reload that changed the profile', async () => {
    const [events, [first, ...later]] = [listener(), lampInputs([1, 2, 3, 4], 600)];
    const reload = { kind: 'command', ms: 1, command: { name: 'reload' }, reloaded: { changed: true } };
    await runLoop(slowBot(), scriptedWorld([first, reload, ...later]), { observers: [events] });
    expect(events.heard).toEqual(['2 from 600 at 1800']);
  });

  it('ends the run if it fails', async () => {
    const bot = slowBot(() => Promise.reject(new Error('no luck')));
    await expect(runLoop(bot, scriptedWorld(lampInputs(LEVELS)))).rejects.toThrow('no luck');
  });
});
