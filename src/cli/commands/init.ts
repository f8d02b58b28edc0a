import type { Command } from 'commander';
import { formatSize } from '../../core/geometry.ts';
import { shellWord } from '../../files/shell-word.ts';
import type { StageFlags } from '../../live/run/open-stage.ts';
import { examples, FORCE_FLAG } from '../options.ts';
import { note } from '../output.ts';
import { addPageOptions } from '../stage-options.ts';

type Flags = StageFlags & { force?: boolean };

async function startFromExample(dir: string, { force = false }: Flags): Promise<void> {
  const { scaffold } = await import('../../authoring/init.ts');
  const written = scaffold(dir, force);
  const steps = [
    ...(written.includes('package.json') ? ['npm ci'] : []),
    'npx bot replay --assert-accuracy 0.99',
    'npx bot arena --game moles',
  ];
  note([`Wrote in ${dir}:`, ...written].join('\n  '));
  note(['The bot is templates/moles/bot.ts. In that folder, try:', ...steps].join('\n  '));
  note('Leave that running, and in another terminal:\n  npx bot live --profile templates/moles --act');
}

async function startFromPage(dir: string, flags: Flags): Promise<void> {
  const [{ writeStarter }, { Terminal }] = await Promise.all([
    import('../../authoring/starter.ts'),
    import('../terminal.ts'),
  ]);
  const terminal = new Terminal();
  const { written, size, isWholePage } = await writeStarter(dir, flags, terminal).finally(() => terminal.close());
  note(`The game is ${isWholePage ? 'the whole page, at' : 'a canvas of'} ${formatSize(size)}.`);
  note([`Wrote in ${dir}:`, ...written].join('\n  '));
  const [record, gate] = (await import('../../gate/pass-steps.ts')).playAndGate(dir);
  note(
    `Next, play what the script should do while this records, and press Ctrl-C. Then gate it:\n  ${record}\n  ${gate}`,
  );
  note(`Or have a script written of that play:\n  npx bot codegen recordings/check --out ${shellWord(dir)}`);
}

export function addInitCommand(program: Command): void {
  const command = program
    .command('init')
    .description("start a bot of your own: a script for a game's page, or an example that already passes")
    .argument('<dir>', 'an empty folder, or an existing project');
  addPageOptions(command, "the game's page; without it, you get the example")
    .option(...FORCE_FLAG)
    .addHelpText('after', examples('bot init my-bot --url http://127.0.0.1:4400/', 'bot init my-bot'))
    .action((dir: string, flags: Flags) => (flags.url || flags.cdp ? startFromPage : startFromExample)(dir, flags));
}
