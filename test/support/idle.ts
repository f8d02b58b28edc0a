import { join } from 'node:path';
import { IdleGame } from '../../src/arena/idle/game.ts';
import { createRenderer } from '../../src/arena/index.ts';
import { Random } from '../../src/core/random.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { MemoryFile } from '../../src/live/session/memory-file.ts';
import { ROOT, scratch } from './cli.ts';
import { runVirtually } from './virtual-live.ts';

export const IDLE_PROFILE = join(ROOT, 'templates/idle');
const DAY_MS = 86_400_000;
const MIDNIGHT = Date.UTC(2026, 0, 5);
/** The chance of each, for a click or for a tap. */
const FAULTS = { lost: 0.04, reload: 0.006, kill: 0.002 };

/** Plays the bundled script on a virtual clock. Clicks are lost, the page reloads, and the run is killed and started again. */
export async function playIdleDays(days: number, seed: number) {
  const [game, random, data] = [new IdleGame({ seed, offerEvery: 900 }), new Random(seed, 99), scratch()];
  const [renderer, loaded] = await Promise.all([createRenderer(game), loadBot(IDLE_PROFILE)]);
  const faults = { lost: 0, reloads: 0, restarts: -1 };
  const [stateBytes, alerts]: [number[], string[]] = [[], []];
  let frames = 0;
  for (let startMs = 0; startMs < days * DAY_MS; faults.restarts++) {
    const memory = new MemoryFile(data, IDLE_PROFILE, loaded.bot.script, true);
    const onStep = ({ input, state }) => {
      frames += Number(input.kind === 'frame');
      const day = Math.floor((startMs + input.ms) / DAY_MS);
      if (!state.main) stateBytes[day] = Math.max(stateBytes[day] ?? 0, JSON.stringify(state).length);
    };
    game.act({ type: 'arrive', ms: startMs });
    const { endMs, events } = await runVirtually(loaded, {
      endMs: days * DAY_MS - startMs,
      epochMs: MIDNIGHT + startMs,
      memory: memory.atStart,
      observers: [memory, { onStep }],
      show: (ms) => renderer.frame(startMs + ms),
      loaded(ms) {
        faults.reloads++;
        game.act({ type: 'arrive', ms: startMs + ms });
      },
      act({ x, y }, ms, run) {
        if (random.chance(FAULTS.reload)) run.reload(ms + random.integer(1, 1500));
        if (random.chance(FAULTS.kill)) run.kill(ms + random.integer(1, 1500));
        if (random.chance(FAULTS.lost)) faults.lost++;
        else game.act({ type: 'click', ms: startMs + ms, x, y });
      },
    }).finally(() => memory.close());
    alerts.push(...events('alert').map(({ value }) => value));
    startMs += endMs + random.integer(1000, 1_800_000);
  }
  await loaded.close();
  return { record: game.record(Number.POSITIVE_INFINITY), faults, frames, stateBytes, alerts };
}
