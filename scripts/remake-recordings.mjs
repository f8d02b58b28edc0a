// Remakes the bundled profiles and recordings on the arena, with the commands that a user would type.
// Name games to remake only those: npm run recordings -- tables
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installAndBuild, run } from './installed.mjs';
import '../test/support/kits.ts';

const BOT = 'dist/cli/main.js';
const USUAL_ARENA_URL = 'http://127.0.0.1:4400/';
const QUICK_ROUNDS = ['--round', '10', '--dealing', '3', '--results', 'BBPPB,BPBBP,PBBPB,BBPBP,PPBTB,BTBPP'];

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

/** Asks whoever runs this, since a row counts only once someone has looked at it. */
const approve = (recording) => bot('approve', recording);

/** Records the bot playing. It has no pass yet, as that rests on this recording too. */
async function playLabelled(name, arenaFlags, seconds) {
  const out = `recordings/${name}-live`;
  await withArena(arenaFlags, (url) => {
    const temporary = mkdtempSync(join(tmpdir(), 'reelbot-live-'));
    const folders = ['--data', temporary, '--browser-profile', join(temporary, 'login')];
    const output = ['--record', out, '--force', '--duration', String(seconds)];
    bot(
      'live',
      '--profile',
      `templates/${name}`,
      '--url',
      url,
      '--headless',
      '--act',
      '--unverified',
      ...folders,
      ...output,
    );
    rmSync(temporary, { recursive: true });
    bot('arena', 'labels', out, '--url', url);
  });
  approve(out);
}

/** Enters the regions ahead of the pictures, so that a recording can keep those alone. */
function planTemplates(profile, regions) {
  const path = join(profile, 'profile.json');
  const templates = Object.fromEntries(Object.entries(regions).map(([screen, region]) => [screen, { region }]));
  writeFileSync(path, `${JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), templates }, null, 2)}\n`);
}

/** Cuts each screen's template from late in its first labelled span. */
function captureTemplates(recording, profile, regions) {
  const rows = readFileSync(join(recording, 'labels.csv'), 'utf8')
    .split('\n')
    .map((line) => line.split(','));
  for (const [screen, region] of Object.entries(regions)) {
    const [, fromMs, toMs] = rows.find(
      ([field, from, to, value]) => field === 'screen' && value === screen && to - from > 1000,
    );
    const at = String(Math.round((Number(fromMs) + 9 * Number(toMs)) / 10));
    const from = ['--from', recording, '--at', at, '--region', Object.values(region).join()];
    bot('templates', 'capture', screen, '--profile', profile, ...from);
  }
}

const GAMES = {
  async errands() {
    const { recordPerson } = await import('../test/support/errands.ts');
    await recordPerson(
      '.',
      'recordings/errands-play',
      31,
      ['--profile', 'templates/errands', '--fps', '5', '--force'],
      6,
    );
  },
  async fishing() {
    // The arena draws the bobber's picture apart from any game, so no footage has a part in the profile.
    const profile = 'templates/fishing';
    const pond = ['--game', 'pond', '--shake-rate', '0'];
    await withArena([...pond, '--seed', '22', '--weather', 'dusk', '--wait', '2', '--angler'], (url) => {
      saveProfile(profile, url);
      recordLabelled('recordings/fishing-dusk', url, '--profile', profile, '--fps', '8', '--duration', '10');
    });
    approve('recordings/fishing-dusk');
  },
  'fishing-live': () =>
    playLabelled('fishing', ['--game', 'pond', '--shake-rate', '0', '--seed', '21', '--wait', '4'], 22),
  async monitor() {
    const { TEMPLATE_REGIONS } = await import('../dist/arena/siege/layout.js');
    const profile = 'templates/monitor';
    // The templates are all that is kept of this footage.
    const lesson = join(mkdtempSync(join(tmpdir(), 'reelbot-lesson-')), 'recording');
    const siege = ['--game', 'siege', '--play-seconds', '3'];
    const flags = ['--profile', profile, '--regions-only'];
    await withArena([...siege, '--seed', '21', '--endings', 'VDA'], (url) => {
      saveProfile(profile, url);
      planTemplates(profile, TEMPLATE_REGIONS);
      recordLabelled(lesson, url, ...flags, '--fps', '2', '--duration', '36');
    });
    captureTemplates(lesson, profile, TEMPLATE_REGIONS);
    rmSync(join(lesson, '..'), { recursive: true });
    await withArena([...siege, '--seed', '22', '--endings', 'VDFC'], (url) =>
      recordLabelled('recordings/monitor-check', url, ...flags, '--fps', '5', '--duration', '56'),
    );
  },
  async moles() {
    const flags = ['--profile', 'templates/moles', '--duration', '40'];
    await withArena(['--game', 'moles', '--seed', '3'], (url) =>
      recordLabelled('recordings/moles-check', url, ...flags),
    );
    approve('recordings/moles-check');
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
    approve('recordings/tables-check');
  },
  'tables-live': () => playLabelled('tables', ['--seed', '13', ...QUICK_ROUNDS], 75),
};

installAndBuild();
const wanted = process.argv.slice(2);
for (const [name, remake] of Object.entries(GAMES)) if (wanted.length === 0 || wanted.includes(name)) await remake();
bot('replay', '--assert-accuracy', '0.99', '--verify');
