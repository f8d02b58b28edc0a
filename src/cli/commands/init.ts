import type { Command } from 'commander';
import { examples } from '../options.ts';
import { note } from '../output.ts';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('start a bot of your own, with a profile, a recording and a CI workflow that already pass')
    .argument('<dir>', 'an empty folder, or an existing project')
    .option('--force', 'replace the files that it would write')
    .addHelpText('after', examples('bot init my-bot'))
    .action(async (dir: string, { force = false }: { force?: boolean }) => {
      const { scaffold } = await import('../../workflows/init.ts');
      note(
        `Wrote in ${dir}:\n${scaffold(dir, force)
          .map((path) => `  ${path}\n`)
          .join('')}`,
      );
      note('The bot is templates/moles/bot.ts. In that folder, try:');
      note('  bot replay --assert-accuracy 0.99\n  bot arena --game moles\n  bot live --profile templates/moles --act');
    });
}
