import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Input } from '../../src/core/bot.ts';
import { replay } from '../../src/gate/replay.ts';
import { type HistoryRound, readTableHistory } from '../../src/kits/tables/history/files.ts';
import { RoundHistory } from '../../src/kits/tables/history/round-history.ts';
import { FlightRecorder } from '../../src/live/session/flight-recorder.ts';
import { Incidents } from '../../src/live/session/incidents.ts';
import { createSessionFolder } from '../../src/live/session/session-folder.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { bot, ROOT, scratch } from '../support/cli.ts';
import { LAMP_BOT, lampBot, lampInputs, runLampInto } from '../support/footage.ts';

const START = new Date(2026, 2, 2, 9, 5, 7);
const round = (number: number, changes: Partial<HistoryRound> = {}): HistoryRound => ({
  round_number: number,
  timestamp: START.toISOString(),
  timer_start: 15,
  blue_score: 17,
  red_score: 23,
  winner: 'P',
  pattern_matched: 'BBP-P',
  decision_made: 'blue',
  result: 'correct',
  placed: true,
  not_placed_reason: null,
  after_restart: false,
  ...changes,
});

describe('round history', () => {
  it('goes in a folder named for the local time, with a suffix when that is taken', () => {
    const data = scratch();
    const names = [1, 2, 3].map(() => basename(createSessionFolder(data, START)));
    expect(names).toEqual(['2026-03-02_09-05-07', '2026-03-02_09-05-07_2', '2026-03-02_09-05-07_3']);
  });

  it('is on disk after each round, and finishes a round that was saved unfinished', () => {
    const dir = scratch();
    const history = new RoundHistory(dir, START, ['BBP-P', '']);
    history.saveRounds([{ table: 1, round: round(1, { winner: null, result: null }) }]);
    history.catchUp(1);
    const later = [round(1), round(2, { winner: 'B', result: 'incorrect', placed: false })];
    history.saveRounds(later.map((round) => ({ table: 1, round })));
    const ifKilledNow = readTableHistory(join(dir, 'table_1.json'));
    history.close();
    expect(readdirSync(dir)).toEqual(['table_1.json', 'table_2.json']);
    expect(JSON.parse(readFileSync(join(dir, 'table_1.json'), 'utf8'))).toEqual(ifKilledNow);
    expect(ifKilledNow).toMatchObject({
      table_id: 1,
      patterns: 'BBP-P',
      rounds: [round(1), { round_number: 2 }],
      statistics: { total_rounds: 2, correct_decisions: 1, incorrect_decisions: 0, placed_bets: 1, not_placed_bets: 1 },
    });
  });

  it('has the recent rounds of a killed run, in their version 1, less a torn line', () => {
    const { rounds } = readTableHistory(join(ROOT, 'test/fixtures/v1/killed-session/table_1.json'));
    expect(rounds.map(({ round_number, winner }) => `${round_number} ${winner}`)).toEqual(['1 P', '2 B']);
  });

  it('keeps a round that could not be written, and writes it when it can', () => {
    const dir = scratch();
    const history = new RoundHistory(dir, START, ['']);
    rmSync(dir, { recursive: true });
    expect(() => history.saveRounds([{ table: 1, round: round(1) }])).toThrow(/ENOENT/);
    expect(history.close()).toMatchObject([{ rounds: [round(1)] }]);
    mkdirSync(dir);
    expect([history.close(), readTableHistory(join(dir, 'table_1.json')).rounds]).toEqual([[], [round(1)]]);
  });

  it('is listed and exported by bot history', async () => {
    const cwd = scratch();
    new RoundHistory(createSessionFolder(join(cwd, 'data'), START), START, ['']).saveRounds([
      { table: 1, round: round(1, { not_placed_reason: '=cmd' }) },
    ]);
    expect((await bot(['history'], { cwd })).stdout).toMatch(
      /2026-03-02_09-05-07 +1 +1 +1 +0 +0 +1 +0 +still running, or killed/,
    );
    await bot(['history', '2026-03-02_09-05-07', '--csv', 'out.csv'], { cwd });
    const [, row] = readFileSync(join(cwd, 'out.csv'), 'utf8').split('\n');
    expect(row).toBe(`2026-03-02_09-05-07,1,1,${START.toISOString()},15,17,23,P,BBP-P,blue,correct,true,'=cmd,`);
    expect((await bot(['history', '--csv', 'out.csv'], { cwd })).code).toBe(2);
  });
});

describe('the flight recorder', () => {
  const minutes = (count: number) =>
    lampInputs(
      Array.from({ length: count * 60 }, (_, at) => 1 + ((at * 37) % 250)),
      1000,
    );
  const verify = async (dir: string) =>
    (await replay(openRecording(dir), lampBot(), { identity: LAMP_BOT, verify: true })).verification;
  const bytesUnder = (dir: string) =>
    readdirSync(dir, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.(bin|jsonl)$/.test(name))
      .reduce((sum, name) => sum + statSync(join(dir, name)).size, 0);

  async function fly(data: string, inputs: Input[], budgetBytes: number) {
    const dir = createSessionFolder(data, START);
    const flight = new FlightRecorder(dir, { id: 'run', source: 'live', bot: LAMP_BOT }, budgetBytes);
    const incidents = new Incidents(flight, dir, budgetBytes, () => {});
    await runLampInto([flight], inputs, [incidents]);
    await incidents.finish();
    flight.close();
    return dir;
  }

  it('never prunes a piece that has been labelled', async () => {
    const data = scratch();
    const earlier = join(await fly(data, minutes(3), 200_000), 'flight');
    for (const name of readdirSync(earlier)) utimesSync(join(earlier, name, 'journal.jsonl'), 0, 0);
    writeFileSync(join(earlier, '00002/labels.csv'), 'field,from_ms,to_ms,value\n');
    await fly(data, minutes(30), 200_000);
    expect(readdirSync(earlier)).toEqual(['00002']);
  });

  it('stays in its budget across sessions, and each piece that is left verifies alone', async () => {
    const data = scratch();
    const earlier = await fly(data, minutes(5), 200_000);
    for (const name of readdirSync(join(earlier, 'flight')))
      utimesSync(join(earlier, 'flight', name, 'journal.jsonl'), 0, 0);
    const folder = join(await fly(data, minutes(30), 200_000), 'flight');
    expect(bytesUnder(data)).toBeLessThan(200_000);
    expect(readdirSync(join(earlier, 'flight'))).toEqual([]);
    expect(readdirSync(folder).length).toBeGreaterThan(3);
    for (const name of readdirSync(folder))
      expect(await verify(join(folder, name))).toMatchObject({ statesCompared: true, difference: null });
  });

  it('saves the minute before each trouble, and lets those that come in a bunch share one', async () => {
    const inputs = minutes(4).flatMap((input): Input[] =>
      [185_000, 187_000, 189_000].includes(input.ms)
        ? [input, { kind: 'page', ms: input.ms, event: 'crashed' }]
        : [input],
    );
    const folder = join(await fly(scratch(), inputs, 1e7), 'incidents');
    expect(readdirSync(folder)).toEqual(['001', '002']);
    const first = openRecording(join(folder, '001'));
    expect([first.originMs <= 125_000, first.originMs + first.durationMs, first.loss, first.manifest.origin]).toEqual([
      true,
      185_000,
      null,
      'run',
    ]);
    expect(await verify(first.dir)).toMatchObject({ steps: first.frameCount + 1, difference: null });
    expect(readdirSync(first.dir)).toContain('picture.png');
    expect(readFileSync(join(folder, '002/what-happened.txt'), 'utf8').match(/crashed/g)).toHaveLength(2);
  });
});
