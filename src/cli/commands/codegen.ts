import type { Command } from 'commander';
import { examples, FORCE_FLAG, JSON_FLAG } from '../options.ts';
import { note, printJson, shellWord, warn, withProgress } from '../output.ts';

interface Flags {
  out: string;
  force?: boolean;
  json?: boolean;
}

async function run(dir: string, { out, force, json }: Flags): Promise<void> {
  const { generateScript } = await import('../../authoring/codegen/codegen.ts');
  const made = await withProgress('Writing the script, and replaying it', () => generateScript(dir, out, force));
  const { script, steps, pictures, labels, unsure, repeatsPlay, warnings } = made;
  for (const warning of warnings) warn(warning);
  if (!repeatsPlay) process.exitCode = 1;
  if (json) return printJson(made);
  console.log(`Wrote ${[script, ...pictures].join(', ')}, and your actions as labels in ${labels}. Steps: ${steps}.`);
  console.log(`Replayed on ${dir}, the script ${repeatsPlay ? 'does' : 'does not do'} what you did.`);
  if (unsure.length > 0) console.log(`It is unsure of step ${unsure.join(', ')}: see the comments in it.`);
  const profile = `--profile ${shellWord(out)}`;
  const second = 'recordings/check';
  const gated =
    pictures.length === 0
      ? [`npx bot replay ${shellWord(dir)} ${profile} --assert-accuracy 0.99`]
      : [
          `npx bot record ${profile} --out ${second}`,
          `npx bot approve ${second} ${profile}`,
          `npx bot replay ${second} ${profile} --assert-accuracy 0.99`,
        ];
  const why =
    pictures.length === 0 ? 'Next:' : 'Its pictures come from this recording, so play once more for its pass. Next:';
  note([why, ...gated, `npx bot live ${profile} --act`].join('\n  '));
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
