import { basename, join } from 'node:path';
import type { Command } from 'commander';
import { DEFAULT_GAP_MS, DEFAULT_PORT } from '../../arena/defaults.ts';
import type { GameName } from '../../arena/games.ts';
import type { ArenaOptions } from '../../arena/server.ts';
import { SKIN_NAMES } from '../../arena/tables/skins.ts';
import { InputError } from '../../core/errors.ts';
import { prepareOutput, writeOutput } from '../../files/outputs.ts';
import { STOP_SIGNALS } from '../../files/programs.ts';
import { commaList, examples, FORCE_FLAG, integerBetween, numberBetween, PORT_FLAG, parseSeed } from '../options.ts';
import { formatTable, note } from '../output.ts';

const GAMES: Record<GameName, string> = {
  tables: 'six tables with timers and bets, for the tables bot',
  siege: 'menus, battles and result screens, for the monitor',
  pond: 'fishing, with sound, for the fishing bot',
  errands: 'menus, a drag, a list, a name to type and pop-ups, for scripts',
  idle: 'screens, a shop, a board, a daily gift and timers, for scripts with tasks',
  moles: 'whack-a-mole, for the bot that `bot init` writes',
};
const GAME_LIST = formatTable(Object.entries(GAMES));

type ServeFlags = Omit<ArenaOptions, 'game'> & {
  game: string | true;
  round?: number[];
  dealing?: number;
  stagger?: number;
  wait?: number;
  askEvery?: number;
  gap: number;
};

interface SaveFlags {
  url: string;
  force?: boolean;
}

const headingOf = (game: string): string => `Options of --game ${game}:`;

/** Such a flag would be ignored, and the user left wondering why nothing changed. */
function refuseOtherGamesFlags(command: Command, game: string): void {
  for (const option of command.options) {
    const owner = Object.keys(GAMES).find((name) => option.helpGroupHeading === headingOf(name));
    if (owner && owner !== game && command.getOptionValue(option.attributeName()) !== undefined)
      throw new InputError(`--${option.name()}`, `it is not an option of ${game}`, `Drop it, or give --game ${owner}.`);
  }
}

async function serve(
  { round, dealing, stagger, wait, askEvery, gap, ...options }: ServeFlags,
  command: Command,
): Promise<void> {
  if (options.game === true) return console.log(GAME_LIST.join('\n'));
  if (Object.hasOwn(GAMES, options.game)) refuseOtherGamesFlags(command, options.game);
  const { startArena } = await import('../../arena/server.ts');
  const renamed = {
    roundSeconds: round,
    dealingSeconds: dealing,
    staggerSeconds: stagger,
    waitSeconds: wait,
    askEverySeconds: askEvery,
    gapMs: gap,
  };
  const arena = await startArena({ ...options, ...renamed } as ArenaOptions);
  const stopped = new Promise((stop) => {
    for (const signal of STOP_SIGNALS) process.once(signal, stop);
  });
  console.log(arena.url);
  note('Open that address to play. Ctrl-C stops the arena.');
  await stopped;
  await arena.close();
}

async function ask({ url }: SaveFlags, route: string): Promise<string> {
  const { askArena } = await import('../../arena/client.ts');
  return askArena(url, route);
}

function save(path: string, text: string | Uint8Array, { force }: SaveFlags): void {
  prepareOutput(path, force);
  writeOutput(path, text);
  note(`Wrote ${path}`);
}

async function saveProfile(folder: string, flags: SaveFlags): Promise<void> {
  const profile = JSON.parse(await ask(flags, '/profile.json'));
  profile.page.url = flags.url;
  save(join(folder, 'profile.json'), `${JSON.stringify(profile, null, 2)}\n`, flags);
  for (const [name, png] of Object.entries<string>(JSON.parse(await ask(flags, '/pictures.json')))) {
    save(join(folder, basename(name)), Buffer.from(png, 'base64'), flags);
  }
}

async function saveLabels(folder: string, flags: SaveFlags): Promise<void> {
  const { openRecording } = await import('../../recording/recording.ts');
  const { startedAtEpochMs, durationMs } = openRecording(folder);
  const nextStep =
    'Make the recording with `bot record` on the arena, and leave the arena running until it is labelled.';
  if (startedAtEpochMs === undefined)
    throw new InputError(folder, 'it was imported, so it has no clock time', nextStep);
  // A label excludes its end, and the last frame needs one too.
  const csv = await ask(flags, `/labels.csv?from=${startedAtEpochMs}&to=${startedAtEpochMs + durationMs + 1}`);
  if (!csv.trimEnd().includes('\n')) {
    throw new InputError(folder, `the arena at ${flags.url} showed no page while this was recorded`, nextStep);
  }
  save(join(folder, 'labels.csv'), csv, flags);
}

function addSaveCommand(arena: Command, name: string, example: string): Command {
  return arena
    .command(name)
    .option('--url <url>', `the running arena (default: on 127.0.0.1, at --port or ${DEFAULT_PORT})`)
    .hook('preAction', (command) => {
      command.setOptionValue('url', command.opts().url ?? `http://127.0.0.1:${arena.opts().port}/`);
    })
    .option(...FORCE_FLAG)
    .addHelpText('after', examples(`bot arena ${name} ${example}`));
}

export function addArenaCommand(program: Command): void {
  const arena = program
    .command('arena')
    .description('serve a practice game that knows its own truth')
    .option('--game [name]', `${Object.keys(GAMES).join(', ')}; with no name, list them`, 'tables')
    .option(...PORT_FLAG, DEFAULT_PORT)
    .option('--seed <n>', 'decides all chance (default: 1)', parseSeed)
    .option('--gap <ms>', 'time left unlabelled on each side of a change', integerBetween(0, 1000), DEFAULT_GAP_MS)
    .optionsGroup(headingOf('tables'))
    .option('--skin <name>', `${SKIN_NAMES.join(', ')}, or random to choose by seed (default: ${SKIN_NAMES[0]})`)
    .option('--tables <n>', 'how many tables (default: 6)', integerBetween(1, 6))
    .option('--round <seconds>', 'the countdown; a list gives one a table (default: 15 or 25)', (text) =>
      commaList(text).map(integerBetween(2, 599)),
    )
    .option('--dealing <seconds>', 'how long the timer rests at 0 (default: 5 to 7)', numberBetween(0.5, 600))
    .option('--stagger <seconds>', 'how far each table starts ahead of the last (default: 2.3)', numberBetween(0, 600))
    .option('--results <letters>', 'B red, P blue, T tie, R count reset; repeated; a list gives one a table', commaList)
    .option('--notice-rate <share>', 'rounds with a notice over the timer (default: 0.15)', numberBetween(0, 1))
    .option('--reset-rate <share>', 'wins after which the counts reset (default: 0.03)', numberBetween(0, 1))
    .option('--starting-score <n>', 'the scoreboard before any bet (default: 1000)', integerBetween(-99_999, 99_999))
    .option('--wander', 'make the scoreboard jump about, to show every digit')
    .option('--scoring <kind>', 'what the boxes show: wins, or points for hand totals (default: wins)')
    .option('--chip', 'the chip must be clicked before a side')
    .option('--wide', 'lay the tables out as strips')
    .option('--one-click', 'a click on a side places the bet')
    .option('--lobby', 'a lobby must be passed after each load of the page')
    .option(
      '--ask-every <seconds>',
      'a pop-up asks whether you are still there (default: never)',
      numberBetween(0, 86_400),
    )
    .optionsGroup(headingOf('siege'))
    .option('--endings <letters>', 'V victory, D defeat, A abandoned, F freeze, C crash; repeated (default: by chance)')
    .option('--play-seconds <seconds>', 'how long a battle is played (default: 5 to 9)', numberBetween(2, 3600))
    .option('--waits', 'the menu and the result screen wait for a click')
    .optionsGroup(headingOf('pond'))
    .option('--weather <name>', 'day, dusk, rain, or random to choose by seed (default: day)')
    .option('--water <name>', 'bobbing, still, drifting, or random for each cast (default: random)')
    .option('--wait <seconds>', 'the longest wait for a bite (default: 7)', numberBetween(2, 600))
    .option('--shake-rate <share>', 'casts in which the camera shakes (default: 0.3)', numberBetween(0, 1))
    .option('--faint-rate <share>', 'bites hardly deeper than a nibble (default: 0)', numberBetween(0, 1))
    .option('--bobber-scale <share>', "the bobber's size; 0.4 is 12 px wide (default: 1)", numberBetween(0.3, 2))
    .option('--dither', 'lay a dither pattern over the picture, as in a GIF')
    .option('--chop <share>', 'how much weed and foam is on the water (default: 0)', numberBetween(0, 1))
    .option('--angler', 'someone else casts and reels, so that there is fishing to record')
    .optionsGroup(headingOf('errands'))
    .option(
      '--pop-up-every <seconds>',
      'the mean time between pop-ups, or 0 for none (default: 6)',
      numberBetween(0, 3600),
    )
    .option('--update <n>', 'a later version of the game, from 1 to 12, to try `bot repair` on', integerBetween(1, 12))
    .optionsGroup(headingOf('idle'))
    .option('--day <seconds>', 'the time from one gift to the next (default: 86400)', numberBetween(1, 1e6))
    .option(
      '--offer-every <seconds>',
      'the mean time between offers, or 0 for none (default: 600)',
      numberBetween(0, 1e6),
    )
    .addHelpText('after', ['\nGames:', ...GAME_LIST].join('\n  '))
    .addHelpText(
      'after',
      examples(
        'bot arena',
        'bot arena --game pond --weather dusk',
        'bot arena --skin neon --round 10 --dealing 3 --results BBPT',
      ),
    )
    .action(serve);
  addSaveCommand(arena, 'labels', 'recordings/practice')
    .description('write labels.csv for a recording made on the running arena')
    .argument('<rec>', 'the recording folder')
    .action(saveLabels);
  addSaveCommand(arena, 'profile', 'my-profile')
    .description("save the running arena's profile.json")
    .argument('<dir>', 'the profile folder')
    .action(saveProfile);
}
