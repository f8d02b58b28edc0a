import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { startArena } from '../../src/arena/index.ts';
import { bot, ROOT, scratch } from '../support/cli.ts';
import { addOfferInterrupt, playErrands, recordPerson } from '../support/errands.ts';

test.setTimeout(400_000);

test('the bundled script runs its errands through pop-ups, earns its pass on that run, and acts with it', async () => {
  const cwd = scratch();
  cpSync(join(ROOT, 'templates/errands'), join(cwd, 'profile'), { recursive: true });
  const { recording } = await playErrands(cwd, { seed: 6, popUpEvery: 0 });
  await bot(['approve', recording, '--yes'], { cwd });
  const gate = await bot(['replay', recording, '--assert-accuracy', '0.99', '--verify'], { cwd });
  expect(gate.code, gate.stdout + gate.stderr).toBe(0);
  const { run, record } = await playErrands(cwd, { seed: 7 }, []);
  expect(run.code, run.stderr).toBe(0);
  expect(record).toMatchObject({ finished: true, name: 'Robin', mistakes: [] });
  expect(run.stderr).toContain(`gold: ${record.gold}`);
});

test("a script written from a person's play finishes another seed, once it has an interrupt", async () => {
  const cwd = scratch();
  await recordPerson(cwd, 'play', 3);
  const made = await bot(['codegen', 'play', '--out', 'profile'], { cwd });
  expect(made.code, made.stdout + made.stderr).toBe(0);
  addOfferInterrupt(join(cwd, 'profile/bot.ts'));
  const { run, record } = await playErrands(cwd, { seed: 4 });
  expect(run.code, run.stderr).toBe(0);
  expect(record).toMatchObject({ finished: true, name: 'Robin' });
});

test('init writes a starter whose printed commands earn its pass, and a time-out exits 1 with a clip', async () => {
  const cwd = scratch();
  const arena = await startArena({ game: 'errands', popUpEvery: 0 });
  try {
    const { stderr } = await bot(['init', 'mine', '--url', arena.url, '--headless'], { cwd });
    const commands = [...stderr.matchAll(/^ {2}npx bot (.*)$/gm)].map(([, line]) => line.replace('20', '4').split(' '));
    expect(commands.map(([name]) => name)).toEqual(['record', 'approve', 'replay']);
    for (const args of commands)
      expect(await bot(args[0] === 'approve' ? [...args, '--yes'] : args, { cwd })).toMatchObject({ code: 0 });
    expect(await bot(['live', '--profile', 'mine', '--headless', '--act'], { cwd })).toMatchObject({ code: 0 });
    expect(arena.record().screen).toBe('name');

    const script = join(cwd, 'mine/bot.ts');
    writeFileSync(
      script,
      readFileSync(script, 'utf8').replace("click('start')", "click('start', { timeoutMs: 1500 })"),
    );
    const late = await bot(['live', '--profile', 'mine', '--headless', '--data', 'late'], { cwd });
    expect(late).toMatchObject({ code: 1, stderr: expect.stringMatching(/bot.ts:10: timed out[\s\S]*Who are you/) });
    const [session] = readdirSync(join(cwd, 'late'));
    expect(await bot(['replay', join('late', session, 'incidents/001'), '--verify'], { cwd })).toMatchObject({
      code: 0,
    });
  } finally {
    await arena.close();
  }
});
