import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import pidusage from 'pidusage';
import { startArena } from '../src/arena/index.ts';
import { median } from '../src/core/statistics.ts';
import { against, type Finding, summarise } from './measure.ts';
import { byScreenshots, idle, SCALE, type Side, shareRight, wallClock, withReelbot } from './support/live-sides.ts';

/** Short rounds, so that the bot has learned three of them, and is betting, by the end of the warm-up. */
const GAME = { seed: 2, roundSeconds: 10, dealingSeconds: 1.5, staggerSeconds: 2, results: 'BBPBP', noticeRate: 0 };
const WARM_UP_MS = 40_000;
const SPELLS = 8;
const SPELL_MS = 5000;

async function cpuMsOf(processIds: number[]): Promise<number> {
  const { user, system } = process.cpuUsage();
  const browser = Object.values(await pidusage(processIds)).reduce((sum, usage) => sum + (usage?.ctime ?? 0), 0);
  return (user + system) / 1000 + browser;
}

async function observe(side: Side, query: string, warmUpMs: number) {
  const arena = await startArena(GAME);
  const player = await side(`${arena.url}?scale=${SCALE}&stamp&${query}`);
  await sleep(warmUpMs);
  const processIds = await player.processIds();
  const mark = async () => ({ at: wallClock(), cpuMs: await cpuMsOf(processIds), frames: player.frames.length });
  const marks = [await mark()];
  while (marks.length <= SPELLS) marks.push(await sleep(SPELL_MS).then(mark));
  const frames = player.frames.slice(marks[0].frames);
  await player.stop();
  const clicks = arena
    .record()
    .clicks.map((click) => ({ ...click, at: arena.startedAtEpochMs + click.ms - (click.heldMs ?? 0) }));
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
  assert.ok(right >= leastRight, `${name}: only ${right} of the numbers were right.`);
  const ages = frames.map(({ askedAt, paintedAt, arrivedAt }) => arrivedAt - Math.max(askedAt, paintedAt));
  const rate = (1000 * frames.length) / (SPELLS * SPELL_MS);
  return summarise(name, 'ms', ages, `${rate.toFixed(1)} frames/s, ${(100 * right).toFixed(1)}% of numbers right`);
}

function addedCpuOf(name: string, { spells }: Observed, alone: Observed) {
  const idleShare = median(alone.spells.map(({ cpuMs, ms }) => cpuMs / ms));
  const added = spells.map(({ cpuMs, ms, frames }) => (cpuMs - idleShare * ms) / frames);
  return summarise(name, 'ms', added, `over the page's own ${Math.round(100 * idleShare)}% of a core`);
}

/** From asking for the frame that shows the cause until the page sees the button go down. */
function clickDelayOf(name: string, { frames, clicks }: Observed) {
  const delays = frames
    .filter(({ clicked }) => clicked)
    .flatMap(({ askedAt, paintedAt, arrivedAt }) => {
      const click = clicks.find(({ at }) => at >= Math.floor(arrivedAt));
      return click?.hit ? click.at - Math.max(askedAt, paintedAt) : [];
    });
  assert.ok(delays.length >= 10, `${name}: only ${delays.length} clicks hit a button.`);
  return summarise(name, 'ms', delays, `${delays.length} clicks on buttons`);
}

function ages(canvas: string, ours: Observed, theirs: Observed, target: number): Finding[] {
  const name = `Age of a 1080p frame in ${canvas}`;
  return against(ageOf(`${name}, Reelbot`, ours, 0.99), ageOf(`${name}, screenshots`, theirs, 0.9), 'fresher', target);
}

export async function run(): Promise<Finding[]> {
  const alone = await observe(idle, 'fps=30', SPELL_MS);
  const theirs = await observe(byScreenshots, 'fps=30', SPELL_MS);
  const ours = await observe(withReelbot, 'fps=30', WARM_UP_MS);
  const [cpu, click] = ['CPU added for each frame', 'Paint to press'];
  return [
    ...ages('2D', ours, theirs, 10),
    ...ages('WebGL', await observe(withReelbot, 'webgl', SPELL_MS), await observe(byScreenshots, 'webgl', SPELL_MS), 3),
    ...against(addedCpuOf(`${cpu}, Reelbot`, ours, alone), addedCpuOf(`${cpu}, screenshots`, theirs, alone), 'less', 8),
    ...against(clickDelayOf(`${click}, Reelbot`, ours), clickDelayOf(`${click}, screenshots`, theirs), 'shorter', 5),
  ];
}
