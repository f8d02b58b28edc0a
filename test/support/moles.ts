import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRenderer } from '../../src/arena/index.ts';
import { MolesGame } from '../../src/arena/moles/game.ts';
import { scaffold } from '../../src/authoring/init.ts';
import { runGate } from '../../src/gate/gate.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { runOnStage } from '../../src/live/run/live.ts';
import { scratch } from './cli.ts';
import { stageShowing } from './stage.ts';

export const MOLES = { profile: 'templates/moles', recording: 'recordings/moles-check' };

/** A folder as `bot init` leaves it. */
export function molesWorkspace() {
  const cwd = scratch();
  // A project that exists gets no packed copy of Reelbot, which is slow to make.
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  scaffold(cwd, false);
  return cwd;
}

export function replaceIn(path: string, from: string, to: string) {
  const text = readFileSync(path, 'utf8');
  if (!text.includes(from)) throw new Error(`${path} does not hold ${from}`);
  writeFileSync(path, text.replace(from, to));
}

/** A copy of the moles profile with some keys changed, under `name`. */
export function molesVariant(cwd: string, name: string, change: (profile) => object) {
  const profile = JSON.parse(readFileSync(join(cwd, MOLES.profile, 'profile.json'), 'utf8'));
  cpSync(join(cwd, MOLES.profile), join(cwd, name), { recursive: true });
  writeFileSync(
    join(cwd, name, 'profile.json'),
    `// ${name}\n${JSON.stringify({ ...profile, ...change(profile) }, null, 2)}`,
  );
}

/** A copy of the moles bot, with each passage replaced by the one after it. */
export function molesWith(...changes: string[]) {
  const cwd = molesWorkspace();
  const [profile, recording] = [join(cwd, MOLES.profile), join(cwd, MOLES.recording)];
  for (let at = 0; at < changes.length; at += 2) replaceIn(join(profile, 'bot.ts'), changes[at], changes[at + 1]);
  const labels = join(recording, 'labels.csv');
  const keepLabels = (test: (line: string) => boolean) =>
    writeFileSync(
      labels,
      readFileSync(labels, 'utf8')
        .split('\n')
        .filter((line, at) => at === 0 || test(line))
        .join('\n')
        .trimEnd()
        .concat('\n'),
    );
  const gate = (options = {}) => runGate([recording], { profile, assertAccuracy: 0.99, ...options });
  return { cwd, profile, recording, labels, keepLabels, gate };
}

/** A live run of the workspace's bot, with no browser, until its second click. */
export async function playMoles(cwd: string) {
  const renderer = await createRenderer(new MolesGame({ seed: 3 }));
  let gameMs = 0;
  const stage = stageShowing(() => {
    gameMs += 150;
    return renderer.frame(gameMs);
  });
  const played = { recording: join(cwd, 'run'), events: [] as string[], lastClickMs: 0 };
  const started = (run) => ({
    onStep({ input, effects: [first] }) {
      if (first?.kind !== 'event') return;
      played.lastClickMs = input.ms;
      if (played.events.push(first.value) === 2) run.stop('the test is over');
    },
  });
  const flags = { data: join(cwd, 'data'), record: played.recording, flightBudget: 50 };
  await runOnStage(await loadBot(join(cwd, MOLES.profile)), stage, flags, { note() {}, resources() {}, started });
  return played;
}
