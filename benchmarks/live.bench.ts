import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import pidusage from 'pidusage';
import { startArena } from '../src/arena/index.ts';
import { median } from '../src/core/statistics.ts';
import { until } from '../test/support/live.ts';
import { IS_SMOKE, sized } from '../test/support/size.ts';
import { against, type Finding, summarise } from './measure.ts';
import {
  byScreenshots,
  idle,
  SCALE,
  type SeenFrame,
  type Side,
  shareRight,
  wallClock,
  withReelbot,
} from './support/live-sides.ts';

/** Short rounds, so that the bot has learned three of them, and is betting, by the end of the warm-up. */
const GAME = { seed: 2, roundSeconds: 10, dealingSeconds: 1.5, staggerSeconds: 2, results: 'BBPBP', noticeRate: 0 };
const WARM_UP_MS = sized(40_000, 0);
const SPELLS = sized(8, 1);
const SPELL_MS = sized(5000, 200);
const LEAST_CLICKS = sized(10, 1);

async function cpuMsOf(processIds: number[]): Promise<number> {
  const { user, system } = process.cpuUsage();
  const browser = Object.values(await pidusage(processIds)).reduce((sum, usage) => sum + (usage?.ctime ?? 0), 0);
  return (user + system) / 1000 + browser;
}

interface Seen {
  frames: SeenFrame[];
  clicks: { at: number; hit?: unknown }[];
}

/** From asking for the frame that shows the cause until the page sees the button go down. */
function clickDelays({ frames, clicks }: Seen): number[] {
  return frames
    .filter(({ clicked }) => clicked)
    .flatMap(({ askedAt, paintedAt, arrivedAt }) => {
      const click = clicks.find(({ at }) => at >= Math.floor(arrivedAt));
      return click?.hit ? click.at - Math.max(askedAt, paintedAt) : [];
    });
}

const hasFrames = ({ frames }: Seen): boolean => frames.length > 0;
const hasClicks = (seen: Seen): boolean => clickDelays(seen).length > 0;

/** A smoke run's spell is too short to count on, so it goes on until what was seen `isEnough` for a figure. */
async function observe(side: Side, query: string, warmUpMs: number, isEnough = hasFrames) {
  const arena = await startArena(GAME);
  const player = await side(`${arena.url}?scale=${SCALE}&stamp&${query}`);
  await sleep(warmUpMs);
  const processIds = await player.processIds();
  const mark = async () => ({ at: wallClock(), cpuMs: await cpuMsOf(processIds), frames: player.frames.length });
  const marks = [await mark()];
  const framesSoFar = () => player.frames.slice(marks[0].frames);
  const clicksSoFar = () =>
    arena.record().clicks.map((click) => ({ ...click, at: arena.startedAtEpochMs + click.ms - (click.heldMs ?? 0) }));
  if (IS_SMOKE) await until('enough to measure', () => isEnough({ frames: framesSoFar(), clicks: clicksSoFar() }));
  while (marks.length <= SPELLS) marks.push(await sleep(SPELL_MS).then(mark));
  const frames = framesSoFar();
  await player.stop();
  const clicks = clicksSoFar();
  const right = shareRight(frames, arena);
  await arena.close();
  const spells = marks.slice(1).map((end, index) => ({
    ms: end.at - marks[index].at,
    cpuMs: end.cpuMs - marks[index].cpuMs,
    frames: end.frames - marks[index].frames,
  }));
  return { frames, clicks, right, spells };
}

type Observed = Awaited<ReturnType<typeof observe>>;

/** From when the pixels were asked for, or painted if that was later, until they are in Node. */
function ageOf(name: string, { frames, right }: Observed, leastRight: number) {
  assert.ok(IS_SMOKE || right >= leastRight, `${name}: only ${right} of the numbers were right.`);
  const ages = frames.map(({ askedAt, paintedAt, arrivedAt }) => arrivedAt - Math.max(askedAt, paintedAt));
  const rate = (1000 * frames.length) / (SPELLS * SPELL_MS);
  return summarise(name, 'ms', ages, `${rate.toFixed(1)} frames/s, ${(100 * right).toFixed(1)}% of numbers right`);
}

function addedCpuOf(name: string, { spells }: Observed, alone: Observed) {
  const idleShare = median(alone.spells.map(({ cpuMs, ms }) => cpuMs / ms));
  const added = spells.map(({ cpuMs, ms, frames }) => (cpuMs - idleShare * ms) / frames);
  return summarise(name, 'ms', added, `over the page's own ${Math.round(100 * idleShare)}% of a core`);
}

function clickDelayOf(name: string, observed: Observed) {
  const delays = clickDelays(observed);
  assert.ok(delays.length >= LEAST_CLICKS, `${name}: only ${delays.length} clicks hit a button.`);
  return summarise(name, 'ms', delays, `${delays.length} clicks on buttons`);
}

function ages(canvas: string, ours: Observed, theirs: Observed, target: number): Finding[] {
  const name = `Age of a 1080p frame in ${canvas}`;
  return against(ageOf(`${name}, Reelbot`, ours, 0.99), ageOf(`${name}, screenshots`, theirs, 0.9), 'fresher', target);
}

export async function run(): Promise<Finding[]> {
  const alone = await observe(idle, 'fps=30', SPELL_MS, () => true);
  const theirs = await observe(byScreenshots, 'fps=30', SPELL_MS, hasClicks);
  const ours = await observe(withReelbot, 'fps=30', WARM_UP_MS, hasClicks);
  const [cpu, click] = ['CPU added for each frame', 'Paint to press'];
  return [
    ...ages('2D', ours, theirs, 10),
    ...ages('WebGL', await observe(withReelbot, 'webgl', SPELL_MS), await observe(byScreenshots, 'webgl', SPELL_MS), 3),
    ...against(addedCpuOf(`${cpu}, Reelbot`, ours, alone), addedCpuOf(`${cpu}, screenshots`, theirs, alone), 'less', 8),
    ...against(clickDelayOf(`${click}, Reelbot`, ours), clickDelayOf(`${click}, screenshots`, theirs), 'shorter', 5),
  ];
}
