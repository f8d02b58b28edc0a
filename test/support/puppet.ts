import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test as base } from '@playwright/test';
import { openRecording } from '../../src/recording/recording.ts';
import { bot, scratch, startBot } from './cli.ts';
import { inputsOf, until } from './live.ts';
import { type Routes, serveSite } from './site.ts';

/**
 * A bot that reads the colour in the middle of the game, and does as its profile says. Each turn is a list of
 * gestures, given on the first frame after the last turn's results. After the last turn it stops, unless it `stays`.
 */
const PUPPET = `import { defineBot, z } from 'reelbot';
export default defineBot({
  name: 'puppet',
  settings: { turns: z.array(z.array(z.any())), stays: z.boolean().default(false), loops: z.boolean().default(false) },
  policyKeys: ['turns', 'stays', 'loops'],
  create: ({ size, turns, stays, loops }) => ({
    size,
    fields: { colour: 'class' },
    init: () => ({ turn: 0, given: 0, answered: 0 }),
    watch: () => [{ x: 0, y: 0, ...size }],
    pace: () => ({ intervalMs: 100, slowestMs: 100 }),
    see({ frame }) {
      const region = { x: size.width >> 1, y: size.height >> 1, width: 1, height: 1 };
      const value = [...frame.crop(region).data.subarray(0, 3)].map((level) => (level > 127 ? 'f' : '0')).join('');
      return { colour: { value: '#' + value, region, score: 1 } };
    },
    step(state, input) {
      if (input.kind === 'actionResult') return { state: { ...state, answered: state.answered + 1 }, effects: [] };
      if (input.kind !== 'frame' || state.answered < state.given) return { state, effects: [] };
      const turn = turns[loops ? state.turn % turns.length : state.turn];
      if (!turn) return { state, effects: stays ? [] : [{ kind: 'stop', reason: 'it is done' }] };
      const effects = turn.map(({ withinMs = 30_000, ...gesture }, at) =>
        ({ id: state.given + at + 1, expiresMs: input.ms + withinMs, label: 'test', ...gesture }));
      return { state: { ...state, turn: state.turn + 1, given: state.given + turn.length }, effects };
    },
  }),
});`;

export function puppetWorkspace(settings: object, files: Record<string, string> = {}) {
  const cwd = scratch();
  const profile = { version: 1, bot: './bot.ts', size: { width: 400, height: 300 }, turns: [], ...settings };
  mkdirSync(join(cwd, 'profile'));
  for (const [name, content] of Object.entries({ 'bot.ts': PUPPET, 'profile.json': JSON.stringify(profile), ...files }))
    writeFileSync(join(cwd, 'profile', name), content);
  return cwd;
}

export const click = (x = 200, y = 150, more = {}) => ({ kind: 'click', x, y, ...more });
export const press = (key: string, more = {}) => ({ kind: 'key', key, holdMs: 30, ...more });

export const resultsOf = (cwd: string) =>
  inputsOf(join(cwd, 'run')).flatMap((input) => (input.kind === 'actionResult' ? input : []));

/** The colour in the middle of each frame. */
export async function coloursOf(dir: string) {
  const colours: number[][] = [];
  for (const { stored } of openRecording(dir).storedFrames()) {
    const { width, height, data } = await stored.picture();
    const middle = ((height >> 1) * width + (width >> 1)) * 4;
    colours.push([...data.subarray(middle, middle + 3)]);
  }
  return colours;
}

export const isNear = (colour: number[], wanted: number[]) =>
  colour.every((level, at) => Math.abs(level - wanted[at]) <= 6);

export function record(cwd: string, url: string, seconds: number, ...flags: string[]) {
  return bot(['record', '--out', 'rec', '--url', url, '--headless', '--duration', String(seconds), ...flags], { cwd });
}

interface Fixtures {
  site(routes: Routes | string): ReturnType<typeof serveSite>;
  /** Starts `bot live --act --unverified` on the workspace's profile, recording to `run`. */
  play(
    cwd: string,
    flags: string[],
    env?: object,
  ): ReturnType<typeof startBot> & { says(pattern: RegExp, limitMs?: number): Promise<void> };
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright finds a fixture's needs in this pattern.
  site: async ({}, use) => {
    const sites: Awaited<ReturnType<typeof serveSite>>[] = [];
    await use(async (routes) => {
      sites.push(await serveSite(typeof routes === 'string' ? { '/': routes } : routes));
      return sites[sites.length - 1];
    });
    for (const site of sites) site.close();
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  play: async ({}, use) => {
    const runs: ReturnType<typeof startBot>[] = [];
    await use((cwd, flags, env) => {
      const acting = ['live', '--profile', 'profile', '--act', '--unverified', '--record', 'run'];
      const run = startBot([...acting, ...flags], { cwd, env });
      runs.push(run);
      const says = (pattern: RegExp, limitMs = 40_000) =>
        until(`${pattern}`, () => pattern.test(run.output.stderr), limitMs);
      return { ...run, says };
    });
    for (const run of runs) {
      run.child.kill('SIGINT');
      const { stderr } = await run.finished;
      if (base.info().status !== base.info().expectedStatus) console.error(stderr);
    }
  },
});

export const headless = ({ url }: { url: string }) => ['--url', url, '--headless'];
