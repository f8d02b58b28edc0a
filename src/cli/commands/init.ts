import type { Command } from 'commander';
import { examples, FORCE_FLAG } from '../options.ts';
import { note } from '../output.ts';

export function addInitCommand(program: Command): void {
  program
    .command('init')
    .description('start a bot of your own, with a profile, a recording and a CI workflow that already pass')
    .argument('<dir>', 'an empty folder, or an existing project')
    .option(...FORCE_FLAG)
    .addHelpText('after', examples('bot init my-bot'))
    .action(async (dir: string, { force = false }: { force?: boolean }) => {
      const { scaffold } = await import('../../authoring/init.ts');
      const written = scaffold(dir, force);
      const steps = [
        ...(written.includes('package.json') ? ['npm install'] : []),
        'npx bot replay --assert-accuracy 0.99',
        'npx bot arena --game moles                     # leave it running',
        'npx bot live --profile templates/moles --act   # in another terminal',
      ];
      note([`Wrote in ${dir}:`, ...written].join('\n  '));
      note(['The bot is templates/moles/bot.ts. In that folder, try:', ...steps].join('\n  '));
    });
}
