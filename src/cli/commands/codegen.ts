import type { Command } from 'commander';
import { shellWord } from '../../files/shell-word.ts';
import { examples, FORCE_FLAG, JSON_FLAG } from '../options.ts';
import { note, printJson, warn, withProgress } from '../output.ts';

interface Flags {
  out: string;
  force?: boolean;
  json?: boolean;
}

async function run(paths: string[], { out, force, json }: Flags): Promise<void> {
  const dirs = (await import('../../gate/find.ts')).findRecordings(paths);
  const { generateScript } = await import('../../authoring/codegen/codegen.ts');
  const made = await withProgress('Writing the script, and replaying it', () => generateScript(dirs, out, force));
  const { script, steps, popUps, pictures, secrets, unsure, repeatsPlay, warnings } = made;
  for (const warning of warnings) warn(warning);
  if (!repeatsPlay) process.exitCode = 1;
  if (json) return printJson(made);
  console.log(
    `Wrote ${[script, ...pictures].join(', ')}. Steps: ${steps}.${popUps > 0 ? ` Pop-ups that it closes: ${popUps}.` : ''}`,
  );
  console.log(`Replayed on ${dirs.join(', ')}, the script ${repeatsPlay ? 'does' : 'does not do'} what you did.`);
  if (secrets.length > 0)
    console.log(
      `What you typed and the game did not show was not kept. Put it in the environment as ${secrets.join(', ')}.`,
    );
  if (unsure.length > 0) console.log(`It is unsure of step ${unsure.join(', ')}: see the comments in it.`);
  if (!repeatsPlay) return;
  const { gateCommand, playAndGate } = await import('../../gate/pass-steps.ts');
  const [why, ...gated] =
    pictures.length === 0
      ? ['Next:', gateCommand(dirs, out)]
      : ['Its pictures come from this footage, so play once more for its pass. Next:', ...playAndGate(out)];
  note([why, ...gated, `npx bot live --profile ${shellWord(out)} --act`].join('\n  '));
}

export function addCodegenCommand(program: Command): void {
  program
    .command('codegen')
    .description('write a script that does what you did in one or more plays')
    .argument('<recordings...>', 'plays of one errand, made by `bot record`')
    .requiredOption('--out <dir>', 'the profile to make')
    .option(...FORCE_FLAG)
    .option(...JSON_FLAG)
    .addHelpText(
      'after',
      examples(
        'bot codegen recordings/first --out my-bot',
        'bot codegen recordings/first recordings/check --out my-bot --force',
      ),
    )
    .action(run);
}
