// Remakes the bundled profiles and recordings on the arena, with the commands that a user would type.
// Name games to remake only those: npm run recordings -- tables
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installAndBuild, run } from './installed.mjs';

const BOT = 'dist/cli/main.js';
const USUAL_ARENA_URL = 'http://127.0.0.1:4400/';

function bot(...args) {
  console.log(`$ bot ${args.join(' ')}`);
  if (!run(process.execPath, BOT, ...args)) throw new Error(`bot ${args[0]} failed`);
}

async function withArena(flags, work) {
  const arena = spawn(process.execPath, [BOT, 'arena', '--port', '0', ...flags]);
  try {
    const [printed] = await once(arena.stdout, 'data');
    await work(String(printed).trim());
  } finally {
    arena.kill();
  }
}

function saveProfile(profile, url) {
  rmSync(profile, { recursive: true, force: true });
  bot('arena', 'profile', profile, '--url', url);
  const path = join(profile, 'profile.json');
  writeFileSync(path, readFileSync(path, 'utf8').replace(url, USUAL_ARENA_URL));
}

function recordLabelled(out, url, ...flags) {
  const login = mkdtempSync(join(tmpdir(), 'reelbot-login-'));
  bot('record', '--out', out, '--url', url, '--headless', '--force', '--browser-profile', login, ...flags);
  rmSync(login, { recursive: true });
  bot('arena', 'labels', out, '--url', url);
}

/** Cuts each screen's template from late in its first labelled span. */
async function captureTemplates(recording, profile) {
  const { TEMPLATE_REGIONS } = await import('../dist/arena/siege/layout.js');
  const labelsPath = join(recording, 'labels.csv');
  const rows = readFileSync(labelsPath, 'utf8')
    .split('\n')
    .map((line) => line.split(','));
  for (const [screen, region] of Object.entries(TEMPLATE_REGIONS)) {
    const [, fromMs, toMs] = rows.find(
      ([field, from, to, value]) => field === 'screen' && value === screen && to - from > 1000,
    );
    const at = String(Math.round((Number(fromMs) + 9 * Number(toMs)) / 10));
    const from = ['--from', recording, '--at', at, '--region', Object.values(region).join()];
    bot('templates', 'capture', screen, '--profile', profile, ...from);
  }
  // Too few frames a second to follow a game by, so this footage is not scored.
  rmSync(labelsPath);
}

const GAMES = {
  async monitor() {
    const profile = 'templates/monitor';
    const siege = ['--game', 'siege', '--play-seconds', '3'];
    await withArena([...siege, '--seed', '21', '--endings', 'VD'], async (url) => {
      saveProfile(profile, url);
      recordLabelled('recordings/monitor-teach', url, '--profile', profile, '--fps', '1.5', '--duration', '28');
      await captureTemplates('recordings/monitor-teach', profile);
    });
    await withArena([...siege, '--seed', '22', '--endings', 'AVDFC'], (url) =>
      recordLabelled('recordings/monitor-check', url, '--profile', profile, '--fps', '5', '--duration', '66'),
    );
  },
  async moles() {
    const flags = ['--profile', 'templates/moles', '--duration', '40'];
    await withArena(['--game', 'moles', '--seed', '3'], (url) =>
      recordLabelled('recordings/moles-check', url, ...flags),
    );
  },
  async tables() {
    const profile = 'templates/tables';
    const flags = ['--profile', profile, '--regions-only'];
    await withArena(['--seed', '11', '--wander', '--notice-rate', '0.4'], (url) => {
      saveProfile(profile, url);
      recordLabelled('recordings/tables-teach', url, ...flags, '--duration', '45');
    });
    bot('teach', 'recordings/tables-teach', '--profile', profile);
    await withArena(['--seed', '12', '--wander', '--notice-rate', '0.4', '--reset-rate', '0.15'], (url) =>
      recordLabelled('recordings/tables-check', url, ...flags, '--duration', '90'),
    );
  },
};

installAndBuild();
const wanted = process.argv.slice(2);
for (const [name, remake] of Object.entries(GAMES)) if (wanted.length === 0 || wanted.includes(name)) await remake();
bot('replay', '--assert-accuracy', '0.99');
