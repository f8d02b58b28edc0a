import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadBot } from '../../src/host/load-bot.ts';
import { formatLine } from '../../src/recording/journal.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { bot } from '../support/cli.ts';
import { MOLES, molesWith, molesWorkspace } from '../support/moles.ts';

const STEP = 'const { ms, readings } = input;';
const PACE = '() => ({ intervalMs: 50, slowestMs: 100 })';
const READING = "{ value: fur > iron ? 'mole' : 'bomb', region, score }";
const CLICKS = 'const clicks = state.clicks + 1;';
const NAME = "name: 'moles',";

describe('a broken rule is named, with the file, the function and the value', () => {
  it.each<[string, string, RegExp]>([
    ["kind: 'click'", "kind: 'clik'", /`step` gives an effect of no known kind: .*'clik'.*\nDid you mean "click"/],
    ['id: clicks,', '', /`step` gives an effect with no id: \{ kind: 'click'/],
    ['expiresMs:', 'x: 99999, y: NaN, expiresMs:', /`step` gives an effect with NaN for y: .*x: 99999/],
    ['expiresMs:', 'x: 99999, expiresMs:', /`step` gives a click at 99999,\d+, outside the 640x400 canvas/],
    ["name: 'mole', value: hole", "name: 'mole', value: true", /`step` gives an effect with true for value/],
    ["name: 'mole',", "name: 'mole', data: { rate: 0 / 0 },", /`step` leaves NaN in the mole event's data.rate/],
    [
      'return { state: { mole, whacked: true, clicks }, effects };',
      'return effects;',
      /`step` gives \[.*\nIt must return/,
    ],
    [READING, '{ value: true, region, score }', /`see` gives a value of true for "hole\d"/],
    [READING, "{ value: 'mole', score }", /`see` gives no region for "hole\d": \{ value: 'mole'/],
    [READING, "'mole'", /`see` gives no reading for "hole\d": 'mole'/],
    ['intervalMs: 50', 'intervalMs: 0', /`pace` gives \{ intervalMs: 0, slowestMs: 100 \}/],
    ['watch: () => holes', 'watch: () => [{ x: 1 }]', /`watch` gives \{ x: 1 \}/],
    ['fields: {', 'feilds: {', /`create` gives no `fields`/],
    ["mole: 'event'", "mole: 'evnt'", /`create` gives 'evnt' for `fields.mole`/],
    [NAME, `${NAME} decidesBy: 'mole',`, /`decidesBy` gives 'mole'\nGive a list/],
    ['leastShare: z.number().default(0.3)', 'leastShare: 0.3', /`defineBot` gives 0.3 for `settings.leastShare`/],
    [STEP, `${STEP} require('node:crypto').randomInt(9);`, /`step` draws on crypto.randomInt\(\)/],
    [STEP, `${STEP} crypto.randomUUID();`, /`step` draws on crypto.randomUUID\(\)/],
    [
      'const score = Math.max(fur, iron);',
      'const score = (lookInto[region.x + region.y] = Math.max(fur, iron, lookInto[region.x + region.y] ?? 0));',
      /`see` gives "hole\d" as null and then as '\w+' for the same frame.*\nIt remembers/,
    ],
    [
      STEP,
      `${STEP} return { state: { seen: (state.seen ?? '') + 'x'.repeat(20_000) } };`,
      /`step` lets state.seen grow without bound: the state is \d+ bytes/,
    ],
  ])('%s as %s', async (from, to, message) => {
    const error = await molesWith(from, to)
      .gate()
      .catch((thrown) => thrown);
    expect(error).toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
    expect(error.message).toMatch(/^\S+bot\.ts/);
  });

  it.each([
    ['step', CLICKS, `${CLICKS} while (true) {}`],
    ['see', 'const image = frame.crop(region);', 'const image = frame.crop(region); for (;;);'],
    ['create', 'const names =', 'for (;;); const names ='],
    ['see', 'see: ({ frame }) =>', 'async see() { await 0; for (;;); }, unused: ({ frame }) =>'],
  ])('an endless loop in %s is ended, at its line', async (name, from, to) => {
    const { cwd, profile } = molesWith(NAME, `${NAME} limits: { callSeconds: 1 },`, from, to);
    const line = readFileSync(join(profile, 'bot.ts'), 'utf8').split(to)[0].split('\n').length;
    expect(await bot(['replay'], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(`bot.ts:${line}: \`${name}\` was still running after 1 s`),
    });
  });

  it('an endless loop is ended while async contexts are tracked, as they are once Playwright runs', async () => {
    const { cwd } = molesWith(NAME, `${NAME} limits: { callSeconds: 0.5 },`, STEP, `${STEP} for (;;);`);
    writeFileSync(join(cwd, 'track.cjs'), "new (require('async_hooks').AsyncLocalStorage)().enterWith(1);");
    expect(await bot(['replay'], { cwd, env: { NODE_OPTIONS: '--require ./track.cjs' } })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('`step` was still running after 0.5 s'),
    });
  });

  it('a `see` that never answers is given up on', async () => {
    const waits = 'see: () => new Promise(() => {}), unused: ({ frame }) =>';
    const { cwd } = molesWith(NAME, `${NAME} limits: { callSeconds: 0.5 },`, 'see: ({ frame }) =>', waits);
    expect((await bot(['replay'], { cwd })).stderr).toContain('`see` was still waiting after 3 s');
  });

  it.each([
    [
      'state.log',
      /`step` lets state.log grow without bound/,
      "if (input.kind !== 'frame')",
      "state = { ...state, log: [...(state.log ?? []), input.ms] }; if (input.kind !== 'frame')",
      'whacked: true,',
      'whacked: true, log: state.log,',
    ],
    ['a key', /`step` gives a key that cannot be pressed.*Space/, "kind: 'click'", "kind: 'key', key: 'Spcae'"],
  ])('%s gets one warning', async (_, message, ...changes) => {
    const { recordings } = await molesWith(...changes).gate();
    expect(recordings[0].warnings).toEqual([expect.stringMatching(message)]);
  });
});

describe('where the meaning is plain', () => {
  it.each([
    [NAME, ''],
    [NAME, "name: 'tables',"],
    ['      size,\n', ''],
    [PACE, '() => {}'],
    [PACE, '{ intervalMs: 50 }'],
    ['watch: () => holes,', ''],
    [NAME, `${NAME} decidesBy: ['mole'],`],
    [READING, READING.replace(', score', '')],
    ['expiresMs: ms + 500, label: hole', ''],
    ['export default defineBot(', 'export default ('],
    [STEP, `${STEP} require('node:crypto').createHash('md5');`],
  ])('%s as "%s" takes a default', async (from, to) => {
    expect(await molesWith(from, to).gate()).toMatchObject({ passed: true, accuracy: 1, passes: [{ mayAct: true }] });
  });

  it('a bot with no name takes that of its file', async () => {
    expect((await loadBot(molesWith(NAME, '').profile)).definition.name).toBe('bot');
  });
});

it('a recording that holds slips still opens', () => {
  const dir = join(molesWorkspace(), MOLES.recording);
  const [journal, { frameCount }] = [join(dir, 'journal.jsonl'), openRecording(dir)];
  writeFileSync(journal, readFileSync(journal, 'utf8').replace(formatLine({ end: true }), ''));
  const result = { stateHash: '0', readings: { hole1: true }, effects: [{ kind: 'clik' }, { kind: 'click', y: null }] };
  const answer = { input: { kind: 'actionResult', ms: 1e6, status: 'failed' } };
  appendFileSync(journal, [{ result }, answer, { end: true }].map(formatLine).join(''));
  expect(openRecording(dir)).toMatchObject({ frameCount, loss: null });
});
