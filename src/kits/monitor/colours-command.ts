import type { Command } from 'commander';
import { AT_FLAG, examples } from '../../cli/options.ts';
import { note, warn } from '../../cli/output.ts';

async function run(name: string, paths: string[], { profile, at }: { profile: string; at?: number }): Promise<void> {
  const { stillsFrom } = await import('../../authoring/pictures/file-still.ts');
  const { teachColours } = await import('./templates/colours.ts');
  const taught = await teachColours(name, await stillsFrom(paths, at), profile);
  note(`Examples of the colours of ${name}: ${taught.examples}.`);
  for (const warning of taught.warnings) warn(warning);
}

export function addColoursCommand(program: Command): void {
  program.commands
    .find((command) => command.name() === 'templates')
    ?.command('colours')
    .description("teach the monitor a screen's hues, the backup for when no template matches")
    .argument('<name>', 'loading, main_menu, in_game, paused, victory, defeat or your own')
    .argument('<pictures...>', 'images of the whole screen, or a recording')
    .requiredOption('--profile <dir>', "the game's monitor profile")
    .option(...AT_FLAG)
    .addHelpText('after', examples('bot templates colours in_game play/*.png --profile my-game'))
    .action(run);
}
