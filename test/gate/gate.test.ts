import { cpSync, existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { whyNotActing } from '../../src/gate/pass-rules.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { bot, ROOT } from '../support/cli.ts';
import { editProfile, passedWorkspace, readJsonFile, tablesWorkspace } from '../support/live.ts';

const CHECK = join(ROOT, 'recordings/tables-check');
const LIVE = join(ROOT, 'recordings/tables-live');
const LABELS = readFileSync(join(CHECK, 'labels.csv'), 'utf8');
const gate = (cwd: string, ...more: string[]) =>
  bot(['replay', CHECK, '--profile', 'profile', '--assert-accuracy', '0.99', ...more], { cwd });
const refusal = async (cwd: string) => whyNotActing(await loadBot(join(cwd, 'profile')));

function gateWithLabels(cwd: string, labels: string, ...more: string[]) {
  writeFileSync(join(cwd, 'other.csv'), labels);
  return gate(cwd, '--labels', 'other.csv', ...more);
}

function copyRecording(cwd: string, profile: string | undefined) {
  const dir = join(cwd, 'recordings/copy');
  cpSync(CHECK, dir, { recursive: true });
  writeFileSync(join(dir, 'manifest.json'), JSON.stringify({ ...readJsonFile(join(dir, 'manifest.json')), profile }));
  return dir;
}

describe('bot replay', () => {
  it('prints only JSON with --json, and a trace that is the same every time', async () => {
    const cwd = tablesWorkspace();
    const [{ stdout, code }] = await Promise.all([
      gate(cwd, '--json', '--trace', 'a'),
      gate(tablesWorkspace(), '--trace', join(cwd, 'b')),
    ]);
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ passed: true, accuracy: 1, passes: [{ profile: 'profile' }] });
    const trace = readFileSync(join(cwd, 'a'), 'utf8');
    expect(trace === readFileSync(join(cwd, 'b'), 'utf8')).toBe(true);
    const lines = trace
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(Object.keys(lines.find((line) => line.readings).readings)).toHaveLength(25);
    expect(lines.flatMap(({ events }) => events)).toContainEqual({
      name: 'table1.result',
      value: expect.stringMatching(/^[BPT]$/),
    });
  });

  it('exits 1 on one wrong result label, but only when asserting', async () => {
    const cwd = tablesWorkspace();
    const failed = await gateWithLabels(cwd, LABELS.replace(/(table2\.result,\d+,\d+),[BP]/, '$1,T'));
    expect(failed).toMatchObject({ code: 1, stdout: expect.stringMatching(/table2\.result: expected T, saw [BP]/) });
    expect((await bot(['replay', CHECK, '--profile', 'profile', '--labels', 'other.csv'], { cwd })).code).toBe(0);
  });

  it.each([
    ['no labels', 'field,from_ms,to_ms,value\n', /no labels/],
    ['an empty file', '', /other\.csv: it is empty/],
    ['a misspelt field', LABELS.replace('table1.timer', 'table1.timmer'), /Did you mean "table1\.timer"/],
    ['labels that meet no frame', 'field,from_ms,to_ms,value\ntable1.timer,900000,901000,3', /no label meets a frame/],
  ])('exits 2 on %s', async (_, labels, message) => {
    expect(await gateWithLabels(tablesWorkspace(), labels)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });

  it('exits 1 when frames take longer than asserted, and 2 when there is nothing to verify', async () => {
    const cwd = tablesWorkspace();
    expect(await gate(cwd, '--assert-latency', '0')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('95th percentile of latency'),
    });
    expect((await gate(cwd, '--verify')).code).toBe(2);
  });

  it('takes recordings/ with the profile that each names, and warns of one that was cut short', async () => {
    const cwd = tablesWorkspace();
    truncateSync(join(copyRecording(cwd, 'profile'), 'frames.bin'), 300_000);
    expect(await bot(['replay'], { cwd })).toMatchObject({ code: 0, stderr: expect.stringContaining('cut short') });
  });

  it.each([
    [undefined, /names no profile/],
    [join(ROOT, 'templates/tables'), /outside the working directory/],
    ['../profile', /outside the working directory/],
    ['recordings/copy/profile', /inside a recording/],
  ])('refuses a recording that names the profile %s', async (profile, message) => {
    const cwd = tablesWorkspace();
    cpSync(join(cwd, 'profile'), join(copyRecording(cwd, profile), 'profile'), { recursive: true });
    expect(await bot(['replay'], { cwd })).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  });

  it.each([
    [{ pattern: 'BBP-P' }, /"pattern" is not a known key\nDid you mean "patterns"\?/],
    [{ patterns: 'BBP-P;BBP-B' }, /conflicts/],
    [
      { scoreboard: { x: 1270, y: 0, width: 50, height: 20 } },
      /50x20 at 1270,0, which is not inside the 1280x720 canvas/,
    ],
    [{ version: 7 }, /profile format version 7/],
    [{ bot: 'table' }, /Did you mean "tables"/],
    [{ confirmTemplate: '../elsewhere.png' }, /outside the profile's folder/],
  ])('refuses a profile with %j', async (changes, message) => {
    await expect(loadBot(join(tablesWorkspace(changes), 'profile'))).rejects.toThrow(message);
  });
});

describe('the pass', () => {
  it('is needed before a browser is even looked for', async () => {
    const cwd = tablesWorkspace();
    const live = (...flags: string[]) =>
      bot(['live', '--profile', 'profile', '--act', '--headless', ...flags], { cwd, env: { CHROME_PATH: 'missing' } });
    expect(await live()).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('has not passed the accuracy gate'),
    });
    expect(await live('--unverified')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/it has no limit[\s\S]*floorScore, maxBets.*--duration/),
    });
    expect((await live('--unverified', '--duration', '5')).stderr).toMatch(/ACTING UNVERIFIED[\s\S]*CHROME_PATH/);
    editProfile(cwd, { maxBets: 3 });
    expect((await live('--unverified')).stderr).toMatch(/ACTING UNVERIFIED[\s\S]*CHROME_PATH/);
    expect(existsSync(join(cwd, 'data'))).toBe(false);
  });

  it('outlasts a change of address, patterns, limits or line ends, and no change to how the bot sees', async () => {
    const cwd = await passedWorkspace();
    const profile = readJsonFile(join(cwd, 'profile/profile.json'));
    const font = join(cwd, 'profile/font/font.json');
    writeFileSync(font, readFileSync(font, 'utf8').replaceAll('\n', '\r\n'));
    editProfile(cwd, { page: { url: 'http://127.0.0.1:1/' }, patterns: 'PPP-B', targetScore: 5, maxBets: 3 });
    expect(await refusal(cwd)).toBeNull();
    for (const change of [
      { scoreboard: { ...profile.scoreboard, x: profile.scoreboard.x - 1 } },
      { thresholds: { digitStrictness: 0.9 } },
    ]) {
      writeFileSync(join(cwd, 'profile/profile.json'), JSON.stringify({ ...profile, ...change }));
      expect(await refusal(cwd)).toMatch(/changed since it passed/);
    }
  });

  it('is the same bytes each time, and is undone by a failure on the same labels alone', async () => {
    const cwd = await passedWorkspace();
    const path = join(cwd, 'profile/pass.json');
    const first = readFileSync(path, 'utf8');
    rmSync(path);
    await bot(['replay', LIVE, CHECK, '--profile', 'profile', '--assert-accuracy', '0.99'], { cwd });
    expect(readFileSync(path, 'utf8')).toBe(first);

    await gateWithLabels(cwd, 'field,from_ms,to_ms,value\ntable1.timer,0,9000,77');
    expect(await refusal(cwd)).toBeNull();
    editProfile(cwd, { thresholds: { digitStrictness: 100 } });
    expect((await gate(cwd)).code).toBe(1);
    editProfile(cwd, { thresholds: undefined });
    expect(await refusal(cwd)).toMatch(/has not passed/);
  });

  it('is not earned by taught footage or a lower bar', async () => {
    const cwd = tablesWorkspace();
    const taught = await bot(
      ['replay', join(ROOT, 'recordings/tables-teach'), '--profile', 'profile', '--assert-accuracy', '0.99'],
      { cwd },
    );
    expect(taught.stdout).toContain('scored only on footage that it was taught from');
    expect((await bot(['replay', CHECK, '--profile', 'profile', '--assert-accuracy', '0.98'], { cwd })).code).toBe(0);
    expect(await refusal(cwd)).toMatch(/has not passed/);
  });

  it('needs labels for all that the bot decides by, and the scoreboard only with a score limit', async () => {
    const cwd = tablesWorkspace();
    const labels = readFileSync(join(LIVE, 'labels.csv'), 'utf8');
    const gateWithout = (rows: RegExp) => {
      writeFileSync(join(cwd, 'other.csv'), labels.replace(rows, ''));
      return bot(['replay', LIVE, '--profile', 'profile', '--assert-accuracy', '0.99', '--labels', 'other.csv'], {
        cwd,
      });
    };
    await gate(cwd);
    expect(await refusal(cwd)).toMatch(/^its pass had no labels for table1.confirm/);
    rmSync(join(cwd, 'profile/pass.json'));
    await gateWithout(/^(scoreboard|table4\.result).*\n/gm);
    expect(await refusal(cwd)).toBe('its pass had no labels for table4.result');
    await gateWithout(/^scoreboard.*\n/gm);
    expect(await refusal(cwd)).toBeNull();
    editProfile(cwd, { floorScore: 0 });
    expect(await refusal(cwd)).toBe('its pass had no labels for scoreboard');
  });
});
