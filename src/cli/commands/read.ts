import type { Command } from 'commander';
import { InputError } from '../../core/errors.ts';
import { examples, JSON_FLAG, numberBetween } from '../options.ts';
import { formatTable, printJson, withProgress } from '../output.ts';

interface Flags {
  font: string;
  group?: string;
  strictness?: number;
  json?: boolean;
}

async function run(files: string[], { font: fontDir, group, strictness, json }: Flags): Promise<void> {
  const { DigitReader, loadFont } = await import('../../vision/digits/index.ts');
  const { readImage } = await import('../../vision/image-file.ts');
  const font = loadFont(fontDir);
  const reader = new DigitReader(font, { strictness });
  if (group !== undefined && !reader.has(group)) {
    const names = font.groups.map(({ name }) => name).join(', ');
    throw new InputError('--group', `the font has no group "${group}"`, `Use one of: ${names}.`);
  }
  const answers: { file: string; value: string | null; score: number; reason?: string }[] = [];
  await withProgress('Reading', async (show) => {
    for (const file of files) {
      show(`Reading: ${answers.length} of ${files.length} images`);
      const { text, score, reason } = reader.read(await readImage(file), group);
      answers.push({ file, value: text, score: Number(score.toFixed(4)), reason });
    }
  });
  if (json) return printJson(answers);
  const rows = answers.map(({ file, value, score, reason }) => [
    file,
    value ?? 'unread',
    score.toFixed(2),
    reason ?? '',
  ]);
  console.log(formatTable(rows, [1]).join('\n'));
}

export function addReadCommand(program: Command): void {
  program
    .command('read')
    .description('read the number in each image with a taught font')
    .argument('<images...>', 'crops of one number each, framed like those that were taught')
    .requiredOption('--font <dir>', "a folder made by `bot teach`, such as a profile's font folder")
    .option('--group <name>', "use only this group of a profile's font, such as timer")
    .option('--strictness <factor>', 'above 1, more is left unread (default: 1)', numberBetween(0.1, 10))
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot read crops/*.png --font my-font --json'))
    .action(run);
}
