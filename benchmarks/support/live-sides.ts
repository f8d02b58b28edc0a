// Three ways to spend the same minutes with the arena's six tables at 1920x1080: idle, by screenshots, with Reelbot.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ARENA_PAGE } from '../../src/arena/game.ts';
import { type Arena, createGame, createRenderer, profileFor } from '../../src/arena/index.ts';
import { readStamp, STAMP } from '../../src/arena/page/stamp.ts';
import type { Value } from '../../src/core/bot.ts';
import type { Rect } from '../../src/core/geometry.ts';
import type { Image } from '../../src/core/image.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { layOut, numberFields } from '../../src/kits/tables/bot/layout.ts';
import type { TablesSettings } from '../../src/kits/tables/bot/settings.ts';
import { openPage, openSession } from '../../src/live/browser/session.ts';
import { runOnStage } from '../../src/live/run/live.ts';
import { openStage } from '../../src/live/run/open-stage.ts';
import { valuesOf } from '../../src/recording/recorder.ts';
import { scratch } from '../../test/support/cli.ts';
import { ALWAYS_BET, tablesWorkspace } from '../../test/support/live.ts';
import { loadOpenCv } from '../../test/support/opencv.ts';
import { sized } from '../../test/support/size.ts';
import { type Crop, GlyphReader } from '../baselines/glyphs.ts';
import { type Game, playFrame } from '../baselines/screenshots.ts';

export const SCALE = 1.5;
const VIEWPORT = { width: 2000, height: 1160 };

/** Times are on the wall clock, which the page shares. */
export interface SeenFrame {
  askedAt: number;
  paintedAt: number;
  arrivedAt: number;
  readings: Record<string, Value | null>;
  clicked: boolean;
}

export interface Player {
  frames: SeenFrame[];
  processIds(): Promise<number[]>;
  stop(): Promise<void>;
}

export type Side = (url: string) => Promise<Player>;

export const wallClock = (): number => performance.timeOrigin + performance.now();

function scaled({ x, y, width, height }: Rect): Rect {
  const [left, top, across, down] = [x, y, width, height].map((length) => Math.round(length * SCALE));
  return { x: left, y: top, width: across, height: down };
}

function timesOf(askedAt: number, stamp: Image, arrivedAt: number) {
  return { askedAt, arrivedAt, paintedAt: readStamp(stamp, Math.ceil(arrivedAt) + 1000) };
}

async function openGame(url: string) {
  const session = await openSession({ headless: true, viewport: VIEWPORT, browserProfile: scratch(), onNote() {} });
  const page = await openPage(session, url);
  const box = await (await page.waitForSelector(`${ARENA_PAGE.canvas}[data-ready]`)).boundingBox();
  assert.ok(box?.height === 1080);
  return { session, page, box };
}

export const idle: Side = async (url) => {
  const { session } = await openGame(url);
  return { frames: [], processIds: session.processIds, stop: session.close };
};

async function teachGlyphs(fields: Game['fields']): Promise<GlyphReader> {
  const game = createGame({ seed: 1, wander: true, noticeRate: 0 });
  const renderer = await createRenderer(game, { scale: SCALE });
  const times = Array.from({ length: sized(100, 20) }, (_, at) => 500 + at * 3000);
  const crops = times.flatMap((ms) =>
    fields.map(({ name, group, region }): Crop => {
      const truth = Number(game.readingsAt(ms)[name]);
      return { image: renderer.region(ms, region), group, truth: truth >= 0 ? truth : null };
    }),
  );
  return new GlyphReader(await loadOpenCv(), crops);
}

export const byScreenshots: Side = async (url) => {
  const layout = layOut(profileFor() as unknown as TablesSettings);
  const fields = numberFields(layout).map((field) => ({ ...field, region: scaled(field.region) }));
  const buttons = new Map(layout.tables.map(({ timer, buttons }) => [timer.name, scaled(buttons?.blue as Rect)]));
  const reader = await teachGlyphs(fields);
  const { session, page, box } = await openGame(url);
  const frames: SeenFrame[] = [];
  let playing = true;
  const play = async (): Promise<void> => {
    while (playing) {
      const askedAt = wallClock();
      const { image, arrivedAt, ...made } = await playFrame({ page, box, fields, buttons }, reader, frames.at(-1));
      frames.push({ ...timesOf(askedAt, image, arrivedAt), ...made });
      await sleep(Math.max(0, askedAt + 100 - wallClock()));
    }
  };
  const played = play();
  const stop = async (): Promise<void> => {
    playing = false;
    await played;
    await session.close();
  };
  return { frames, processIds: session.processIds, stop };
};

/** All that `bot live --act` does, the journal and the history too. Each capture also takes the stamp. */
export const withReelbot: Side = async (url) => {
  const cwd = tablesWorkspace({ patterns: ALWAYS_BET, page: { canvas: ARENA_PAGE.canvas, viewport: VIEWPORT } });
  const loaded = await loadBot(join(cwd, 'profile'));
  await loaded.warmUp();
  const operator = { note() {}, async whenReady() {}, resources() {} };
  const stage = await openStage({ url, headless: true, browserProfile: scratch() }, loaded, operator);
  const capture = stage.capture.bind(stage);
  const arrivals = new WeakMap<object, ReturnType<typeof timesOf>>();
  stage.capture = async (regionsAt) => {
    const askedAt = wallClock();
    const taken = await capture((size) => [...regionsAt(size), STAMP]);
    arrivals.set(taken.frame, timesOf(askedAt, taken.frame.crop(STAMP) as Image, wallClock()));
    return taken;
  };
  const frames: SeenFrame[] = [];
  let end = (): void => {};
  const flags = { data: join(cwd, 'data'), act: true, unverified: true, flightBudget: 200 };
  const run = runOnStage(loaded, stage, flags, {
    ...operator,
    started({ stop }) {
      end = () => stop('the benchmark is over');
      return {
        onStep({ input, readings, effects }) {
          const times = input.kind === 'frame' && arrivals.get(input.frame);
          const clicked = effects.some(({ kind }) => kind === 'click');
          if (times && readings) frames.push({ ...times, readings: valuesOf(readings), clicked });
        },
      };
    },
  });
  const stop = async (): Promise<void> => {
    end();
    assert.equal((await run).failed, false);
    await Promise.all([stage.close(), loaded.close()]);
  };
  return { frames, processIds: () => stage.processIds(), stop };
};

/** The share of the frames' numbers that are what the page had painted, by the arena's own labels. */
export function shareRight(frames: SeenFrame[], arena: Arena): number {
  const fromEpochMs = arena.startedAtEpochMs;
  const labels = arena.labels(fromEpochMs, Date.now()).filter(({ value }) => /^\d+$/.test(value));
  const verdicts = frames.flatMap(({ paintedAt, readings }) =>
    labels
      .filter(({ fromMs, toMs }) => fromMs <= paintedAt - fromEpochMs && paintedAt - fromEpochMs < toMs)
      .map(({ field, value }) => readings[field] === Number(value)),
  );
  return verdicts.filter(Boolean).length / verdicts.length;
}
