import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { packageFile } from '../core/package-file.ts';
import { type BotKit, loadKits } from '../host/kits.ts';
import { LOSSES } from '../recording/losses.ts';
import { COMMAND_GROUPS } from './commands/index.ts';
import { examples } from './options.ts';
import { warn } from './output.ts';

const EXIT_CODES = 'Exit codes: 0 done or passed, 1 an assertion failed or the run was refused, 2 unusable input.';

/** `replay` has the loss in its report. */
function warnOfLosses(command: Command): void {
  if (command.name() === 'replay') return;
  const told = new Set<unknown>();
  LOSSES.subscribe((loss) => {
    if (!told.has(loss)) warn(String(loss));
    told.add(loss);
  });
}

export interface KitWithCommands extends BotKit {
  addCommands?(program: Command): Promise<void>;
}

export async function createProgram(): Promise<Command> {
  const { version } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  const program = new Command('bot')
    .description('Record a game, replay it through your bot in CI, then run the same bot live.')
    .version(version, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'show this help')
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .showHelpAfterError('Add --help to see the options and an example.')
    .addHelpText('after', examples('bot init my-bot', 'bot replay --assert-accuracy 0.99', 'bot help record'))
    .addHelpText('after', `\n${EXIT_CODES}`)
    .hook('preAction', (_, command) => warnOfLosses(command))
    .exitOverride();
  for (const [heading, commands] of Object.entries(COMMAND_GROUPS)) {
    program.commandsGroup(heading);
    for (const addCommand of commands) addCommand(program);
  }
  const kits: KitWithCommands[] = await loadKits();
  for (const kit of kits) await kit.addCommands?.(program);
  return program
    .commandsGroup('Other commands:')
    .helpCommand('help [command]', "show a command's options and examples");
}
