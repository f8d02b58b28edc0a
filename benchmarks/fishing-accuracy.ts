// Scores the fishing bot on arena bites, with no browser: npm run accuracy:fishing -- [FIRST_SEED] [PART]

import { type PondOptions, WATERS, WEATHERS } from '../src/arena/pond/options.ts';
import { median, wilsonInterval } from '../src/core/statistics.ts';
import { fish, pondBot } from '../test/support/pond.ts';
import { missedTarget, sized } from '../test/support/size.ts';
import '../test/support/kits.ts';

const RATES = [10, 20, 30];
const WAIT_SECONDS = 4;
const TARGET = { share: 0.99, tinyShare: 0.9, delayMs: 150 };
/** The defaults were set on seeds under 3000. */
const [firstSeed, part = ''] = [Number(process.argv[2] ?? 3000), process.argv[3]];

interface Trial {
  name: string;
  profile?: object;
  pond?: PondOptions;
  sound: boolean;
  rates: number[];
  bitesAGame?: number;
}

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

/** One game for each weather, water and frame rate, each with a seed of its own. An angler does the casting. */
async function run({ name, profile, pond, sound, rates, bitesAGame = 6 }: Trial) {
  const bot = await pondBot(profile, pond);
  const total = { hits: 0, expected: 0, falseAlarms: 0, delaysMs: [] as number[] };
  const games = rates.flatMap((fps) => WEATHERS.flatMap((weather) => WATERS.map((water) => ({ fps, weather, water }))));
  for (const [index, { fps, weather, water }] of sized(games, games.slice(0, 1)).entries()) {
    const options = { seed: firstSeed + index, weather, water, ...pond, waitSeconds: WAIT_SECONDS };
    const { score, mistakes, delaysMs } = await fish(bot, options, { fps, sound, bites: sized(bitesAGame, 1) });
    total.hits += score.hits;
    total.expected += score.expected;
    total.falseAlarms += score.falseAlarms;
    total.delaysMs.push(...delaysMs);
    for (const { ms, reason } of /tracking|tiny/.test(name) ? mistakes : []) {
      console.log(`  seed ${options.seed}, ${weather}, ${water}, ${fps} frames/s, at ${ms} ms: ${reason}`);
    }
  }
  const { hits, expected, falseAlarms } = total;
  const result = {
    ...total,
    recall: hits / expected,
    precision: hits / (hits + falseAlarms),
    delayMs: median(total.delaysMs),
  };
  console.log(
    `${name}: ${hits} of ${expected} bites, ${falseAlarms} false; precision ${hits + falseAlarms > 0 ? percent(result.precision) : 'unknown'}, ` +
      `recall ${percent(result.recall)} (at least ${percent(wilsonInterval(hits, expected).low)}), ` +
      `median delay ${hits > 0 ? `${result.delayMs} ms` : 'unknown'}`,
  );
  return result;
}

const PARTS = {
  async tracking() {
    const { precision, recall, delayMs } = await run({ name: 'tracking', sound: true, rates: RATES, bitesAGame: 12 });
    return Math.min(precision, recall) >= TARGET.share && delayMs <= TARGET.delayMs;
  },
  async faint() {
    const silent = await run({ name: 'faint, silent', pond: { faintRate: 1 }, sound: false, rates: [20] });
    const heard = await run({ name: 'faint, with sound', pond: { faintRate: 1 }, sound: true, rates: [20] });
    return heard.recall > silent.recall && heard.falseAlarms <= silent.falseAlarms;
  },
  async tiny() {
    const pond = { bobberScale: 0.45, dither: true, chop: 0.5 };
    const { precision, recall } = await run({ name: 'tiny, dithered, choppy', pond, sound: false, rates: [10] });
    return Math.min(precision, recall) >= TARGET.tinyShare;
  },
  /** For comparison: it has no target. */
  async motion() {
    await run({ name: 'motion rule', profile: { biteRule: 'motion' }, sound: false, rates: [20] });
    return true;
  },
};

for (const [name, meetsTarget] of Object.entries(PARTS)) {
  if (!name.includes(part) || (await meetsTarget())) continue;
  console.log(`FAIL: ${name} is short of its target`);
  missedTarget();
}
