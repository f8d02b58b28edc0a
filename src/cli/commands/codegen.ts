import type { Command } from 'commander';
import { shellWord } from '../../files/shell-word.ts';
import { examples, FORCE_FLAG, JSON_FLAG } from '../options.ts';
import { note, printJson, warn, withProgress } from '../output.ts';

interface Flags {
  out: string;
  force?: boolean;
  json?: boolean;
}

async function run(dir: string, { out, force, json }: Flags): Promise<void> {
  const { generateScript } = await import('../../authoring/codegen/codegen.ts');
  const made = await withProgress('Writing the script, and replaying it', () => generateScript(dir, out, force));
  const { script, steps, pictures, secrets, unsure, repeatsPlay, warnings } = made;
  for (const warning of warnings) warn(warning);
  if (!repeatsPlay) process.exitCode = 1;
  if (json) return printJson(made);
  console.log(`Wrote ${[script, ...pictures].join(', ')}. Steps: ${steps}.`);
  console.log(`Replayed on ${dir}, the script ${repeatsPlay ? 'does' : 'does not do'} what you did.`);
  if (secrets.length > 0)
    console.log(
      `What you typed and the game did not show was not kept. Put it in the environment as ${secrets.join(', ')}.`,
    );
  if (unsure.length > 0) console.log(`It is unsure of step ${unsure.join(', ')}: see the comments in it.`);
  if (!repeatsPlay) return;
  const { gateCommand, playAndGate } = await import('../../gate/pass-steps.ts');
  const [why, ...gated] =
    pictures.length === 0
      ? ['Next:', gateCommand(dir, out)]
      : ['Its pictures come from this recording, so play once more for its pass. Next:', ...playAndGate(out)];
  note([why, ...gated, `npx bot live --profile ${shellWord(out)} --act`].join('\n  '));
}

export function addCodegenCommand(program: Command): void {
  program
    .command('codegen')
    .description('write a script that does what you did in a recording')
    .argument('<recording>', 'made by `bot record` in a browser, while you played')
    .requiredOption('--out <dir>', 'the profile to make')
    .option(...FORCE_FLAG)
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot codegen recordings/first --out my-bot'))
    .action(run);
}
