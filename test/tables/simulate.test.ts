import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createRenderer, TablesGame } from '../../src/arena/index.ts';
import { offsetRect } from '../../src/core/geometry.ts';
import { samePixels } from '../../src/core/image.ts';
import { taughtArena } from '../../src/kits/tables/simulate/assets.ts';
import { FAULT_NAMES, type Fault } from '../../src/kits/tables/simulate/faults.ts';
import { simulate } from '../../src/kits/tables/simulate/index.ts';
import { STILL_SKIN } from '../../src/kits/tables/simulate/pictures.ts';
import { bot, ROOT, scratch } from '../support/cli.ts';

/** The tables bot, built from a copy of its source with one passage changed. */
async function brokenBot(file: string, passage: string, replacement: string) {
  const dir = scratch();
  cpSync(join(ROOT, 'src/kits/tables/bot'), dir, { recursive: true });
  for (const name of readdirSync(dir)) {
    const source = readFileSync(join(dir, name), 'utf8').replace(
      '../../../api/',
      join(ROOT, 'src/api/').replaceAll('\\', '/'),
    );
    if (name === file) expect(source).toContain(passage);
    writeFileSync(join(dir, name), name === file ? source.replace(passage, replacement) : source);
  }
  return (await import(join(dir, 'index.ts'))).tablesBot;
}

describe('bot simulate', () => {
  test('finds no violation with every fault', async () => {
    const report = await simulate({ seed: 2, rounds: 700 });
    expect(report.failure).toBeNull();
    expect(Object.keys(report.faultRuns).sort()).toEqual(FAULT_NAMES.toSorted());
    expect(Math.min(report.requiredBets, report.unknownResults, report.stops)).toBeGreaterThan(0);
  });

  test('loses no due bet and no result to a busy CPU alone', async () => {
    const report = await simulate({ seed: 1, rounds: 300, faults: ['cpu'] });
    expect(report.failure).toBeNull();
    expect(report.requiredBets).toBeGreaterThan(50);
    expect(report.bets - report.requiredBets).toBeLessThanOrEqual(6 * report.runs);
  });

  test.each([
    ['a misread frame', 90],
    ['a gap in the frames', 130],
    ['a cut', 303],
  ])('does not take video for the button after %s', async (_, seed) => {
    expect((await simulate({ seed, rounds: 1 })).failure).toBeFalsy();
  });

  test('saves 500 bets on video truly, through lost clicks, reloads and a busy CPU', async () => {
    const report = await simulate({ seed: 4, rounds: 1200, faults: ['video', 'lost-clicks', 'reloads', 'cpu'] });
    expect(report.failure).toBeNull();
    expect(report.bets).toBeGreaterThan(500);
  });

  test('fails without the timer recheck, and its seed alone repeats the failure', async () => {
    const definition = await brokenBot(
      'betting.ts',
      'const landByMs = recheckTimer(seat);',
      'const landByMs = turn.ms + 1000;',
    );
    const { failure } = await simulate({ seed: 13, rounds: 5000, definition });
    expect(failure?.violations).toContainEqual(expect.objectContaining({ rule: 'late-click' }));
    expect(failure?.repeat).toBe(`bot simulate --seed ${failure?.seed} --rounds 1`);
    expect((await simulate({ seed: failure?.seed as number, rounds: 1, definition })).failure).toEqual(failure);
  });

  test.each<[string, Fault[], string, string, string]>([
    ['wrong-side', [], 'patterns.ts', '(history + winner).slice(-HISTORY_LENGTH)', '(winner + history).slice(0, 3)'],
    ['wrong-report', [], 'counts.ts', "return { winner: 'P', scores: now }", "return { winner: 'T', scores: now }"],
    ['twice', [], 'decisions.ts', 'bet.status = status;', "bet.status = 'due';"],
    ['missed-bet', [], 'betting.ts', 'const TIME_TO_CONFIRM_MS = 400', 'const TIME_TO_CONFIRM_MS = 9000'],
    [
      'past-a-stop',
      [],
      'step.ts',
      '  checkLimits(turn);',
      '  state.betCount = state.scoreboard.framesAtLimit = 0; state.scoreboard.framesClear = 2;',
    ],
    ['while-paused', ['commands'], 'commands.ts', "table.paused = paused ? 'operator' : null;", ''],
    ['while-learning', ['reloads'], 'results.ts', "  table.history = '';", ''],
    [
      'invented-round',
      ['misreads'],
      'countdown.ts',
      '[countdown.last, { ms, value }]',
      '[{ ms, value }, { ms, value }]',
    ],
    ['off-button', ['video', 'lost-clicks'], 'confirm-button.ts', 'VIDEO_SAMPLES = 3', 'VIDEO_SAMPLES = 9'],
    ['wrong-report', ['video', 'reloads'], 'events.ts', '&& { maybePlaced: true }', '&& {}'],
    ['past-a-stop', ['reloads'], 'results.ts', "(result === 'incorrect' || result === null)", 'false'],
    ['off-button', ['lost-clicks'], 'betting.ts', '&& isButtonShown(table.button)', ''],
  ])('catches a bot that breaks the rule %s', async (rule, faults, ...change) => {
    const { failure } = await simulate({ seed: 1, rounds: 2000, faults, definition: await brokenBot(...change) });
    expect(failure?.violations.map((violation) => violation.rule)).toContain(rule);
  });

  test("shows the bot the very pixels of the arena's renderer", async () => {
    const { pictures } = await taughtArena();
    const game = new TablesGame({ skin: STILL_SKIN, seed: 5, noticeRate: 0 });
    const renderer = await createRenderer(game);
    const { tables, layout } = game.profile();
    for (const view of [3000, 18_500, 71_000].flatMap((ms) => game.viewAt(ms).tables)) {
      for (const box of ['timer', 'blue', 'red'] as const) {
        const drawn = renderer.region(view.tableMs, offsetRect(layout[box], tables[view.table - 1]));
        expect(samePixels(drawn, pictures.number(box, view[box])), `${box} of table ${view.table}`).toBe(true);
      }
    }
  });

  test('refuses a fault that it does not know', async () => {
    expect(await bot(['simulate', '--faults', 'gremlins'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('lost-clicks'),
    });
  });
});
