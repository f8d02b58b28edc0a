import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from '@playwright/test';
import { test } from '../support/arena-fixture.ts';
import { BOT, bot } from '../support/cli.ts';
import { checkSavedRounds, HECTIC_GAME, killRepeatedly } from '../support/kills.ts';
import { tablesWorkspace } from '../support/live.ts';
import { openOwnBrowser } from '../support/own-browser.ts';

test('a killed run keeps its saved rounds and a recording that verifies', async () => {
  expect((await killRepeatedly(4, 7)).rounds).toBeGreaterThan(0);
});

test('a disk that takes no more stops the bot, with its reason and its files whole', async ({ serve }) => {
  const cwd = tablesWorkspace({ page: {} });
  const browser = await openOwnBrowser((await serve(HECTIC_GAME)).url);
  // A limit on file size fails a write just as a full disk does, and needs no rights to set up.
  const live = [
    process.execPath,
    BOT,
    'live',
    '--profile',
    'profile',
    '--cdp',
    browser.cdp,
    '--record',
    'run',
    '--duration',
    '90',
  ];
  const child = spawn('bash', ['-c', 'ulimit -f 250 && exec "$@"', 'bash', ...live], { cwd });
  let log = '';
  child.stderr.on('data', (text) => {
    log += text;
  });
  const [code] = await once(child, 'close');
  await browser.close();

  expect({ code, log }).toEqual({ code: 1, log: expect.stringContaining('Stopped: the disk is full') });
  expect(log).not.toMatch(/^\s+at /m);
  expect(checkSavedRounds(cwd, log)).toBeGreaterThan(0);
  expect((await bot(['replay', 'run', '--verify'], { cwd })).code).toBe(0);
});
