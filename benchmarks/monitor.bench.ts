// Naming a 1080p screen with six templates, and reading ten stats. No answer is reused from an earlier frame.
import assert from 'node:assert/strict';
import { createRenderer, SiegeGame } from '../src/arena/index.ts';
import { loadBot } from '../src/host/load-bot.ts';
import { inspectImage } from '../src/tools/inspect/inspect.ts';
import { siegeProfile, timeOf } from '../test/support/siege.ts';
import { type Measurement, summarise, timeRuns } from './measure.ts';

const SCALE = 1.5;

async function measure(
  name: string,
  screens: string[],
  runs: number,
  options: Parameters<typeof siegeProfile>[0],
): Promise<Measurement> {
  const game = new SiegeGame({ seed: 9, endings: 'VDA' });
  const renderer = await createRenderer(game, { scale: SCALE });
  const shots = screens
    .map((screen) => ({ screen, ms: timeOf(game, screen) }))
    .map((shot) => ({ ...shot, image: renderer.frame(shot.ms) }));
  const loaded = await loadBot(await siegeProfile(options), { reuseAnswers: false });
  try {
    const times = await timeRuns(runs, async (run) => {
      const { screen, ms, image } = shots[run % shots.length];
      // A new object, since the matcher keeps its work on an image that it has seen.
      const { readings } = await inspectImage(loaded.bot, { ...image });
      assert.equal(readings.screen, screen);
      if ('stats.gold_gathered' in readings)
        assert.equal(readings['stats.gold_gathered'], game.viewAt(ms).battle.stats.gold_gathered);
    });
    return summarise(name, 'ms', times, 'answers checked');
  } finally {
    await loaded.close();
  }
}

export async function run(): Promise<Measurement[]> {
  const screens = ['main_menu', 'loading', 'in_game', 'paused', 'victory', 'defeat'];
  const keys = { stats: undefined };
  return [
    await measure('Monitor, 1080p, six templates with regions', screens, 180, { scale: SCALE, keys }),
    await measure('Monitor, 1080p, six templates without regions', screens, 120, {
      scale: SCALE,
      keys,
      anywhere: true,
    }),
    await measure('Monitor, 1080p, six templates cut at 720p', screens, 120, { keys }),
    await measure('Monitor, 1080p, ten stats by regions', ['victory', 'defeat'], 12, { scale: SCALE }),
  ];
}
