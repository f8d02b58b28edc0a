import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { heldFor, hold, NOTHING_HELD, timedOut } from '../../src/api/index.ts';
import { runGate } from '../../src/gate/gate.ts';
import { whyNotActing } from '../../src/gate/pass-rules.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { bot, ROOT, scratch } from '../support/cli.ts';
import { MOLES, molesWorkspace, replaceIn } from '../support/moles.ts';

const gate = (cwd: string) =>
  runGate([join(cwd, MOLES.recording)], { profile: join(cwd, MOLES.profile), assertAccuracy: 0.99 });

describe('bot init', () => {
  it('makes an empty folder pass the gate at once, with nothing installed', async () => {
    const cwd = scratch();
    expect((await bot(['init', '.'], { cwd })).code).toBe(0);
    expect(await bot(['replay', '--assert-accuracy', '0.99'], { cwd })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('may act'),
    });
    expect(readFileSync(join(cwd, '.github/workflows/reelbot.yml'), 'utf8')).toContain('replay --assert-accuracy 0.99');
  });

  it("leaves a project's own files alone, and does not write over its own", async () => {
    const cwd = scratch();
    writeFileSync(join(cwd, 'package.json'), '{"name":"mine"}');
    expect((await bot(['init', '.'], { cwd })).code).toBe(0);
    expect(readFileSync(join(cwd, 'package.json'), 'utf8')).toBe('{"name":"mine"}');
    expect((await gate(cwd)).passed).toBe(true);
    expect(await bot(['init', '.'], { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
  });

  it("writes the tutorial's bot, which is under 80 lines", () => {
    const source = readFileSync(join(ROOT, 'templates/moles/bot.ts'), 'utf8');
    expect(readFileSync(join(ROOT, 'docs/writing-a-bot.md'), 'utf8')).toContain(`\`\`\`ts\n${source}\`\`\``);
    expect(source.split('\n').length).toBeLessThan(80);
  });
});

describe("a user's bot", () => {
  const STEP = 'const { ms, readings } = input;';
  it.each([
    ['Date.now();', /`step` reads the clock with Date\.now\(\)/],
    ['new Date();', /reads the clock with new Date\(\)/],
    ['globalThis.performance.now();', /reads the clock with performance\.now\(\)/],
    ['process.hrtime.bigint();', /reads the clock with process\.hrtime/],
    ['if (Math.random() > 2) throw 0;', /draws on Math\.random\(\)/],
    ['setTimeout(() => {}, 1);', /waits with setTimeout/],
    ['state.clicks++;', /`step` changes its state in place.*\nReturn a new state/],
    ['state.mole.sinceMs = 1;', /changes its state in place/],
    ["throw new Error('oops');", /`step` threw: oops/],
  ])('is caught, by its line, at %s', async (code, message) => {
    const cwd = molesWorkspace();
    const path = join(cwd, MOLES.profile, 'bot.ts');
    const line = readFileSync(path, 'utf8').split(STEP)[0].split('\n').length;
    replaceIn(path, STEP, `${STEP} ${code.replace('new Date();', 'String(new Date());')}`);
    const error = await gate(cwd).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
    expect(error.message).toContain(`bot.ts:${line}: `);
  });

  it.each([
    [
      'const clicks = state.clicks + 1;',
      'const clicks = ++(holes as any).count || Object.assign(holes, { count: 1 }).count;',
      /two answers to the same input/,
    ],
    ['clicks: 0 })', 'clicks: 0, seen: new Set() })', /`init` leaves a Set in state\.seen/],
    ['export default defineBot', 'export const other = defineBot', /default export is not a bot/],
    ['const FUR =', 'const FUR = =', /bot\.ts:\d+: it does not compile/],
  ])('is refused when %s becomes %s', async (from, to, message) => {
    const cwd = molesWorkspace();
    replaceIn(join(cwd, MOLES.profile, 'bot.ts'), from, to);
    await expect(gate(cwd)).rejects.toThrow(message);
  });

  it('loses its pass when a file that it imports changes', async () => {
    const cwd = molesWorkspace();
    const profile = join(cwd, MOLES.profile);
    writeFileSync(join(profile, 'colours.ts'), 'export const FUR = [181, 115, 58] as const;\nnew Date(0);\n');
    replaceIn(join(profile, 'bot.ts'), 'const FUR = [181, 115, 58] as const;', "import { FUR } from './colours.ts';");
    await gate(cwd);
    expect(whyNotActing(await loadBot(profile))).toBeNull();
    replaceIn(join(profile, 'colours.ts'), '181', '180');
    expect(whyNotActing(await loadBot(profile))).toMatch(/changed since it passed/);
  });

  it('is never run from inside a recording', async () => {
    const cwd = molesWorkspace();
    const recording = join(cwd, MOLES.recording);
    writeFileSync(
      join(recording, 'profile.json'),
      JSON.stringify({ version: 1, bot: './code.js', size: { width: 1, height: 1 } }),
    );
    writeFileSync(join(recording, 'code.js'), "require('node:fs').writeFileSync('ran', '');");
    replaceIn(join(recording, 'manifest.json'), MOLES.profile, MOLES.recording);
    expect((await bot(['replay'], { cwd })).code).toBe(2);
    expect(existsSync(join(cwd, 'ran'))).toBe(false);
  });
});

it('a value is held only once it has stood long enough, and a wait times out only once begun', () => {
  const held = hold(hold(hold(NOTHING_HELD, 'a', 100), 'b', 200), 'b', 300);
  expect([heldFor(held, 150, 349), heldFor(held, 150, 350)]).toEqual([null, 'b']);
  expect([timedOut(null, 0, 900), timedOut(100, 50, 149), timedOut(100, 50, 150)]).toEqual([false, false, true]);
});
