import assert from 'node:assert/strict';
import { createRenderer, PondGame } from '../src/arena/index.ts';
import type { Bot } from '../src/core/bot.ts';
import { type Frame, PatchFrame, patchOf } from '../src/core/frame.ts';
import { centreOf, formatSize } from '../src/core/geometry.ts';
import type { FishingState } from '../src/kits/fishing/bot/state.ts';
import { motionBetween } from '../src/vision/motion/index.ts';
import { pondBot } from '../test/support/pond.ts';
import { sized } from '../test/support/size.ts';
import { type Measurement, summarise, timeRuns } from './measure.ts';

const SIDES_PX = [32, 64, 80, 128, 256];
const FRAME_MS = 33;
const FRAMES = sized(90, 2);

/** A small bobber in the rain, so that it fits the smallest region and every frame differs from the last. */
const game = new PondGame({ seed: 4, angler: true, weather: 'rain', water: 'bobbing', shakeRate: 0, waitSeconds: 60 });
const [{ landMs, bite }] = game.linesUntil(5000);
const renderer = await createRenderer(game);

async function advance(bot: Bot<FishingState>, state: FishingState, frame: Frame, previous: Frame | null, ms: number) {
  const readings = await bot.see({ frame, previous, state, ms });
  return bot.step(state, { kind: 'frame', ms, ageMs: 0, readings }).state;
}

/** The state before each of a run of monitoring frames, and those frames, drawn ahead of the timing. */
async function monitored(bot: Bot<FishingState>) {
  const turns: { state: FishingState; frame: Frame; ms: number }[] = [];
  let state = bot.init();
  for (let ms = landMs + 900; turns.length <= FRAMES; ms += FRAME_MS) {
    assert.ok(ms < bite.ms, 'the bobber was not found before the bite');
    const frame = new PatchFrame(
      game.size,
      bot.watch(state).map((rect) => patchOf(rect, renderer.region(ms, rect))),
    );
    if (state.phase === 'monitoring') turns.push({ state, frame, ms });
    state = await advance(bot, state, frame, turns.at(-2)?.frame ?? null, ms);
  }
  return turns;
}

async function timeRegion(side: number): Promise<Measurement[]> {
  const bot = (await pondBot({ roiSizePx: side })) as Bot<FishingState>;
  const turns = await monitored(bot);
  const { roi } = turns[0].state.track ?? assert.fail('there is no track');
  const whole = await timeRuns(2000, (run) => {
    const { state, frame, ms } = turns[1 + (run % FRAMES)];
    return advance(bot, state, frame, turns[run % FRAMES].frame, ms);
  });
  const { x, y } = centreOf(roi);
  const square = { x: Math.round(x - side / 2), y: Math.round(y - side / 2), width: side, height: side };
  const [before, after] = [0, FRAME_MS].map((laterMs) => renderer.region(turns[0].ms + laterMs, square));
  const difference = await timeRuns(2000, () => motionBetween(before, after, 20));
  return [
    summarise(`fishing: frame difference, ${side} px`, 'ms', difference),
    summarise(`fishing: see and step, ${side} px`, 'ms', whole, `the region watched is ${formatSize(roi)}`),
  ];
}

async function timeSearch(): Promise<Measurement> {
  const bot = (await pondBot()) as Bot<FishingState>;
  const frame = PatchFrame.of(renderer.frame(0));
  const times = await timeRuns(100, (run) => {
    const fresh = bot.init();
    const state = { ...fresh, search: { ...fresh.search, count: run + 1 } };
    return advance(bot, state, frame, null, 0);
  });
  return summarise(`fishing: one search of an empty ${formatSize(game.size)} pond`, 'ms', times);
}

export async function run(): Promise<Measurement[]> {
  const measurements: Measurement[] = [];
  for (const side of SIDES_PX) measurements.push(...(await timeRegion(side)));
  return [...measurements, await timeSearch()];
}
