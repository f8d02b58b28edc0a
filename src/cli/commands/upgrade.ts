import type { Command } from 'commander';
import { examples } from '../options.ts';
import { note } from '../output.ts';

export function addUpgradeCommand(program: Command): void {
  program
    .command('upgrade')
    .description('move a profile to version 2, whose pass also checks what the bot does')
    .argument('<profiles...>', "the profiles' folders")
    .addHelpText('after', examples('bot upgrade my-game'))
    .action(async (dirs: string[]) => {
      const { upgradeProfile } = await import('../../authoring/upgrade.ts');
      for (const dir of dirs) {
        const next = `To act, it needs a new pass:\n  bot approve REC --profile ${dir}\n  bot replay REC --profile ${dir} --assert-accuracy 0.99`;
        note((await upgradeProfile(dir)) ? `${dir} is now version 2. ${next}` : `${dir} is version 2 already.`);
      }
    });
}
