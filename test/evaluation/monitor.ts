// Follows arena games that the templates were not cut from, each with its own seed: npm run accuracy:monitor [-- GAMES]

import { createRenderer, exactLabels, SiegeGame } from '../../src/arena/index.ts';
import { type Observer, runLoop } from '../../src/core/loop.ts';
import { scoreReplay } from '../../src/gate/score/score-replay.ts';
import { Transcriber } from '../../src/gate/transcript.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { siegeProfile, siegeWorld } from '../support/siege.ts';
import { missedTarget, sized } from '../support/size.ts';
import '../support/kits.ts';

const GAMES = Number(process.argv[2] ?? sized(300, 1));
const FIRST_SEED = 10_000;
const SCALES = [0.75, 1, 1.5];
/** Each run joins the game this long before play begins. */
const LEAD_MS = 400;

const tallies = new Map<string, { right: number; of: number; target: number }>();

function count(name: string, right: number, of: number, target: number) {
  const before = tallies.get(name) ?? { right: 0, of: 0 };
  tallies.set(name, { right: before.right + right, of: before.of + of, target });
}

const loaded = await loadBot(await siegeProfile());
for (let index = 0; index < GAMES; index++) {
  const [seed, scale] = [FIRST_SEED + index, SCALES[index % SCALES.length]];
  const game = new SiegeGame({ seed, endings: index % 2 ? 'D' : 'V', playSeconds: 2 });
  const { phases, toMs, outcome } = game.viewAt(0).battle;
  const renderer = await createRenderer(game, { scale });
  const labels = exactLabels(game, 0, toMs).map((label, row) => ({ ...label, where: `seed ${seed}, row ${row}` }));
  const transcriber = new Transcriber(loaded.bot, labels, 0);
  const events: { name: string; value: unknown }[] = [];
  const listener: Observer = {
    onStep: ({ effects }) => void events.push(...effects.filter((each) => each.kind === 'event')),
  };
  const hasStats = () => events.some(({ name }) => name === 'stats');
  const world = siegeWorld(renderer, loaded.bot.size, phases[2].fromMs - LEAD_MS, toMs, hasStats);
  await runLoop(loaded.bot, world, { observers: [transcriber, listener] });

  const score = scoreReplay(loaded.bot, transcriber, labels);
  if (!score) throw new Error(`Seed ${seed} scored nothing.`);
  for (const { value, frames, recall } of score.readings[0].classes)
    count(`${value} frames, recall`, Math.round(frames * recall), frames, value === 'in_game' ? 0.95 : 0.99);
  for (const { event, hits, expected, falseAlarms } of score.events) {
    if (event === 'outcome') {
      count(`${outcome} outcomes, recall`, hits, expected, 0.99);
    } else {
      count('stats fields', hits, expected, 0.99);
      count(`stats fields at ${renderer.size.width}x${renderer.size.height}`, hits, expected, 0);
      count('stats fields given, precision', hits, hits + falseAlarms, 0.99);
    }
  }
  for (const { name, value } of events)
    if (name === 'outcome') count(`${value} outcomes, precision`, Number(value === outcome), 1, 0.99);
  for (const { field, expected, seen } of score.mistakes)
    console.log(`Seed ${seed} at scale ${scale}: ${field} was ${expected}, and ${seen} was given`);
  if (index % 30 === 29) console.error(`${index + 1} of ${GAMES} games`);
}
await loaded.close();

for (const [name, { right, of, target }] of [...tallies].sort()) {
  const passed = right / of > target;
  console.log(`${passed ? 'ok  ' : 'FAIL'}  ${name}: ${right} of ${of}, ${((100 * right) / of).toFixed(2)}%`);
  if (!passed) missedTarget();
}
