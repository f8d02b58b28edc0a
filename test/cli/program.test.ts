import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { createProgram } from '../../src/cli/program.ts';
import { bot, scratch } from '../support/cli.ts';

const everyCommand = (command: Command): Command[] => [command, ...command.commands.flatMap(everyCommand)];
const fullName = (command: Command): string => (command.parent ? `${fullName(command.parent)} ` : '') + command.name();
const wordsOf = (line: string) => (line.match(/"[^"]*"|\S+/g) ?? []).map((word) => word.replaceAll('"', ''));

function examplesOf(command: Command) {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return [...help.matchAll(/^ {2}(?:\$ )?(bot .*)$/gm)].map(([, line]) => line);
}

/** Parses a command line, and returns the command that would have run. */
async function commandFor(line: string) {
  const program = await createProgram();
  let ran = '';
  for (const command of everyCommand(program).filter((each) => !each.commands.length || each.name() === 'arena'))
    command.action(() => {
      ran = fullName(command);
    });
  program.parse(wordsOf(line).slice(1), { from: 'user' });
  return ran;
}

describe('help', async () => {
  const commands = everyCommand(await createProgram()).slice(1);

  test.each(commands.map((command) => [fullName(command), command] as const))(
    '%s has examples that parse',
    async (name, command) => {
      const lines = examplesOf(command);
      expect(lines).not.toEqual([]);
      for (const line of lines) expect(await commandFor(line)).toMatch(new RegExp(`^${name}`));
    },
  );

  test('a flag takes the same kind of value wherever it appears', () => {
    const spellings = new Map<string, Set<string>>();
    for (const { long = '', flags } of commands.flatMap(({ options }) => options))
      spellings.set(long, (spellings.get(long) ?? new Set<string>()).add(flags));
    // These name a place, whose kind follows from the command.
    const places = ['--out', '--from'];
    // `ui --window` opens a window, and was released before `live --window TITLE`, which captures one.
    const excused = [...places, '--window'];
    const mixed = [...spellings].filter(([long, flags]) => flags.size > 1 && !excused.includes(long));
    expect(mixed).toEqual([]);
  });

  test('the arena lists its games', async () => {
    const { code, stdout } = await bot(['arena', '--game']);
    expect([code, stdout.match(/^\w+/gm)]).toEqual([0, ['tables', 'siege', 'pond', 'errands', 'idle', 'moles']]);
  });
});

test('an old Node gets one line', async () => {
  const pretend = `Object.defineProperty(process.versions,'node',{value:'18.19.0'})`;
  expect(await bot(['--help'], { env: { NODE_OPTIONS: `--import=data:text/javascript,${pretend}` } })).toMatchObject({
    code: 2,
    stderr: 'Reelbot needs Node 20.20 or later, and this is 18.19.0. Get one from nodejs.org.\n',
  });
});

describe("a user's mistake", () => {
  test.each([
    ['replya', /Did you mean replay/],
    ['replay --assert-accuracy 99', /0 to 1/],
    ['replay missing', /missing/],
    ['init notes.txt', /notes\.txt: it is a file/],
    ['init notes.txt/bot', /notes\.txt.*a file stands where a folder is needed/s],
    ['arena --game chess', /chess.*tables/s],
    ['arena --game pond --skin neon', /--skin: it is not an option of pond/],
    ['history --data notes.txt', /a folder is needed/],
    ['replay --html notes.txt', /notes\.txt: it already exists/],
  ])('bot %s says why, with no stack', async (line, message) => {
    const cwd = scratch();
    writeFileSync(join(cwd, 'notes.txt'), 'mine');
    const { code, stdout, stderr } = await bot(wordsOf(line), { cwd });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect([code, stdout]).toEqual([2, '']);
  });
});

describe('colour and progress', () => {
  const { stdout, stderr } = process;
  const before = [stdout.isTTY, stderr.isTTY];
  afterEach(() => {
    [stdout.isTTY, stderr.isTTY] = before;
    vi.unstubAllEnvs();
    vi.restoreAllMocks();
  });

  test.each([
    { tty: true, NO_COLOR: '', TERM: 'xterm', coloured: true, progress: true },
    { tty: true, NO_COLOR: '1', TERM: 'xterm', coloured: false, progress: true },
    { tty: true, NO_COLOR: '', TERM: 'dumb', coloured: false, progress: false },
    { tty: false, NO_COLOR: '', TERM: 'xterm', coloured: false, progress: false },
  ])('%o', async ({ tty, NO_COLOR, TERM, ...expected }) => {
    [stdout.isTTY, stderr.isTTY] = [tty, tty];
    vi.stubEnv('NO_COLOR', NO_COLOR).stubEnv('TERM', TERM).resetModules();
    const { colour, withProgress } = await import('../../src/cli/output.ts');
    const write = vi.spyOn(stderr, 'write').mockReturnValue(true);
    await withProgress('Working', async () => {});
    expect({ coloured: colour.red('x') !== 'x', progress: write.mock.calls.length > 0 }).toEqual(expected);
  });
});
