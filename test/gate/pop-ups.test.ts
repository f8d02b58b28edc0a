// What the gate and its tools make of a bot whose profile lists pop-ups.
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { approve, proposeActions } from '../../src/authoring/approve.ts';
import { cropImage } from '../../src/core/image.ts';
import { runGate } from '../../src/gate/gate.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { cutClip } from '../../src/tools/clip/clip.ts';
import { writePng } from '../../src/vision/image-file.ts';
import { scratch } from '../support/cli.ts';
import { gateOn } from '../support/plays.ts';
import { type Box, paint, profileWith } from '../support/toy-game.ts';
import { runVirtually } from '../support/virtual-live.ts';

const POP_UP: Box[] = [{ colour: 'white', x: 120, y: 90 }];
const AROUND = { x: 100, y: 70, width: 60, height: 60 };

/** It clicks on the first frame of each second, if it `acts`. */
async function profileOf({ intervalMs = 100, acts = false, region = AROUND }) {
  const corner = '[{ x: 0, y: 0, width: 8, height: 8 }]';
  const profile = profileWith(
    `export default { regions: () => ${corner}, create: () => ({ fields: {}, init: () => 0, watch: () => ${corner},
      pace: () => ({ intervalMs: ${intervalMs}, slowestMs: ${intervalMs} }),
      step: (clicks, { kind, ms }) => ${acts} && kind === 'frame' && ms >= 1000 * (clicks + 1)
        ? { state: clicks + 1, effects: [{ kind: 'click', id: clicks + 1, x: 4, y: 4, expiresMs: ms + 900, label: 'tap' }] }
        : { state: clicks, effects: [] } }) };`,
    { popUps: [{ picture: 'offer.png', ...(region && { region }) }] },
  );
  await writePng(join(profile, 'offer.png'), cropImage(paint(POP_UP), { x: 110, y: 80, width: 40, height: 40 }));
  return profile;
}

async function approvedRun(profile: string) {
  const record = join(scratch(), 'run');
  let isClosed = false;
  const act = ({ x }) => {
    isClosed ||= x > 100;
  };
  const show = (ms: number) => (ms > 2000 && !isClosed ? POP_UP : []);
  await runVirtually(await loadBot(profile), { show, act, endMs: 9000, record });
  expect(isClosed).toBe(true);
  approve(await proposeActions(record, profile));
  return record;
}

it('a dismissed pop-up is not the action that earns a pass', async () => {
  for (const acts of [false, true]) {
    const profile = await profileOf({ acts });
    expect(await gateOn(await approvedRun(profile), profile)).toMatchObject({ passed: true, mayAct: acts });
  }
});

it("a slower pace fails on a live run, though the pop-ups' search answered at every frame", async () => {
  const run = await approvedRun(await profileOf({ acts: true }));
  expect((await gateOn(run, await profileOf({ acts: true, intervalMs: 5000 }))).passed).toBe(false);
});

it("a clip of regions keeps the pop-ups' too, or is refused", async () => {
  const profile = await profileOf({ acts: true });
  const [run, out] = [await approvedRun(profile), join(scratch(), 'clip')];
  const span = { from: 0, to: 8000, out, regionsOnly: true };
  await expect(cutClip(run, { ...span, profile: await profileOf({ region: null }) })).rejects.toThrow(/popUps\[0\]/);
  await cutClip(run, { ...span, profile });
  expect((await runGate([out], { profile, verify: true })).passed).toBe(true);
});
