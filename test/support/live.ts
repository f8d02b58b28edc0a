import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Arena, formatLabels } from '../../src/arena/index.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { bot, ROOT, scratch, startBot } from './cli.ts';

/** Every history has a rule, so a bet is due in every round once three are learned. */
export const ALWAYS_BET = 'BBB-P;BBP-P;BPB-B;BPP-B;PBB-P;PBP-B;PPB-B;PPP-P';

export const readJsonFile = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

export function editProfile(workspace: string, changes: object) {
  const path = join(workspace, 'profile/profile.json');
  writeFileSync(path, JSON.stringify({ ...readJsonFile(path), ...changes }));
}

/** A folder that holds `profile`, a copy of the bundled tables profile with no pass. */
export function tablesWorkspace(changes: object = {}) {
  const workspace = scratch();
  cpSync(join(ROOT, 'templates/tables'), join(workspace, 'profile'), {
    recursive: true,
    filter: (path) => !path.endsWith('pass.json'),
  });
  editProfile(workspace, changes);
  return workspace;
}

/** As `tablesWorkspace`, once the profile has earned its pass. The labels are for its own patterns, so only `page` is changed first. */
export async function passedWorkspace({ page, ...changes }: Record<string, unknown> = {}) {
  const cwd = tablesWorkspace(page ? { page } : {});
  const gate = await bot(
    [
      'replay',
      ...['check', 'live'].map((name) => join(ROOT, `recordings/tables-${name}`)),
      '--profile',
      'profile',
      '--assert-accuracy',
      '0.99',
    ],
    { cwd },
  );
  if (gate.code !== 0) throw new Error(`The gate failed:\n${gate.stdout}${gate.stderr}`);
  editProfile(cwd, changes);
  return cwd;
}

export async function until(what: string, holds: () => unknown, limitMs = 90_000) {
  const giveUpAt = Date.now() + limitMs;
  while (!(await holds())) {
    if (Date.now() > giveUpAt) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(20);
  }
}

/** Starts `bot live` in a workspace, recording to `run`, and waits for its first frame. */
export async function startLive(cwd: string, url: string, ...flags: string[]) {
  const run = startBot(['live', '--profile', 'profile', '--url', url, '--headless', '--record', 'run', ...flags], {
    cwd,
  });
  const says = (pattern: RegExp, limitMs?: number) =>
    until(`${pattern}`, () => pattern.test(run.output.stderr) || run.child.exitCode !== null, limitMs).finally(() => {
      if (!pattern.test(run.output.stderr)) throw new Error(`The bot did not say ${pattern}:\n${run.output.stderr}`);
    });
  await says(/Acting:|Watching only/);
  return {
    ...run,
    says,
    interrupt() {
      run.child.kill('SIGINT');
      return run.finished;
    },
  };
}

export function spanOf(recordingDir: string) {
  const { startedAtEpochMs = 0, durationMs } = openRecording(recordingDir);
  return { fromEpochMs: startedAtEpochMs, toEpochMs: startedAtEpochMs + durationMs };
}

export function labelFrom(arena: Arena, recordingDir: string) {
  const { fromEpochMs, toEpochMs } = spanOf(recordingDir);
  writeFileSync(join(recordingDir, 'labels.csv'), formatLabels(arena.labels(fromEpochMs, toEpochMs + 1)));
}

export function inputsOf(recordingDir: string) {
  return [...openRecording(recordingDir).entries()].flatMap((entry) => (entry.kind === 'input' ? entry.input : []));
}

export function effectsOf(recordingDir: string) {
  return [...openRecording(recordingDir).entries()].flatMap((entry) =>
    entry.kind === 'result' ? (entry.result.effects ?? []) : [],
  );
}

export function sessionOf(workspace: string) {
  const dir = join(workspace, 'data', readdirSync(join(workspace, 'data')).sort().at(-1) as string);
  const tables = readdirSync(dir).filter((name) => /^table_\d+\.json$/.test(name));
  return { dir, tables: tables.map((name) => readJsonFile(join(dir, name))) };
}

/** What a person did in a recording. */
export const usersInput = (dir: string) => inputsOf(dir).filter(({ kind }) => kind.startsWith('user'));
