import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { describe, expect, it } from 'vitest';
import { startArena } from '../../src/arena/index.ts';
import { createProgram } from '../../src/cli/program.ts';
import { readJson } from '../../src/files/json.ts';
import { whyNotActing } from '../../src/gate/pass-rules.ts';
import { loadBot, loadProfile } from '../../src/host/load-bot.ts';
import { readPass } from '../../src/profile/pass.ts';
import { readLabels } from '../../src/recording/labels.ts';
import { ROOT, scratch } from '../support/cli.ts';
import { typeErrorsIn } from '../support/examples.ts';

const RELEASE = join(ROOT, 'test/fixtures/release');
const manual = readFileSync(join(RELEASE, 'manual.md'), 'utf8');
/** Commands that have been taken away. The changelog must give the upgrade step of each. */
const REMOVED = ['bot upgrade'];

const blocks = (kind: string) =>
  [...manual.matchAll(new RegExp(`^\`{3}${kind}\n([^]*?)^\`{3}`, 'gm'))].map(([, text]) => text);
const lines = (kind: string) => blocks(kind).flatMap((text) => text.trimEnd().split('\n'));
const everyCommand = (command: Command): Command[] => [command, ...command.commands.flatMap(everyCommand)];
const fullName = (command: Command): string => (command.parent ? `${fullName(command.parent)} ` : '') + command.name();

function saved(name: string, text: string) {
  const dir = scratch();
  writeFileSync(join(dir, name), text);
  return dir;
}

/** Whether the command line would take it. Nothing is run. */
async function isAccepted(line: string) {
  const program = await createProgram();
  for (const command of everyCommand(program)) {
    command.configureOutput({ writeErr: () => {} });
    if (!command.commands.length || command.name() === 'arena') command.action(() => {});
  }
  const words = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
  return program.parseAsync(words.slice(1), { from: 'user' }).then(
    () => true,
    () => false,
  );
}

describe("the released manual's", () => {
  it('programs compile, and one that uses a lost export would not', () => {
    expect(blocks('ts').length).toBeGreaterThan(15);
    // One is the body of a test, which has its runner's `expect`.
    const runner = 'declare const expect: (value: unknown) => Record<string, (wanted: unknown) => void>;';
    const errors = typeErrorsIn(["export { neverWas } from 'reelbot';", runner, ...blocks('ts')]);
    expect(errors.match(/^.*: error .*/gm)).toEqual([expect.stringMatching(/example0\.ts.*neverWas/)]);
  });

  it('command lines are accepted', async () => {
    const typed = lines('sh').flatMap((line) => /(?<=^|npx )bot [^>]*/.exec(line) ?? []);
    const refused = [];
    for (const line of new Set(typed)) if (!(await isAccepted(line))) refused.push(line);
    expect(refused).toEqual(REMOVED.map((name) => expect.stringContaining(name)));
  });

  it('commands and flags are there', async () => {
    const commands = everyCommand(await createProgram());
    const gone = lines('flags').flatMap((line) => {
      const [name, ...flags] = line.split(/ (?=--)/);
      const options = commands.find((command) => fullName(command) === name)?.options;
      return options
        ? flags.filter((flag) => !options.some(({ long }) => long === flag)).map((flag) => `${name} ${flag}`)
        : name;
    });
    expect(gone).toEqual(REMOVED);
  });

  it.each(REMOVED)('`%s` has its upgrade step in the changelog', (name) => {
    expect(readFileSync(join(ROOT, 'CHANGELOG.md'), 'utf8')).toContain(name);
  });

  it('profiles of the bundled bots load with all that they say', async () => {
    const profiles = blocks('jsonc?').filter((text) => !text.includes('./bot.ts'));
    expect(profiles).toHaveLength(3);
    for (const dir of profiles.map((text) => saved('profile.json', text)))
      expect((await loadProfile(dir)).settings).toMatchObject(readJson(join(dir, 'profile.json')));
  });

  it('labels are read whole', () => {
    const counts = blocks('csv').map((text) => readLabels(join(saved('labels.csv', text), 'labels.csv')).length);
    expect(counts).toEqual([1, 4, 3]);
  });

  it('routes of the arena answer', async () => {
    const arena = await startArena();
    const gone = [];
    for (const [method, path] of [...lines('routes'), 'GET /never-was'].map((route) => route.split(' ')))
      if ((await fetch(new URL(path, arena.url), { method })).status === 404) gone.push(path);
    await arena.close();
    expect(gone).toEqual(['/never-was']);
  });
});

it.each(['tables', 'monitor', 'fishing', 'moles'])(
  'the released %s profile opens whole, and its pass is stale',
  async (name) => {
    const dir = join(RELEASE, 'profiles', name);
    const loaded = await loadBot(dir);
    expect(loaded.settings).toMatchObject(readJson(join(dir, 'profile.json')));
    expect(readPass(dir)).toEqual(readJson(join(dir, 'pass.json')));
    expect(whyNotActing(loaded)).toMatch(/earned under an earlier Reelbot/);
  },
);
