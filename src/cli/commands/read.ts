import type { Command } from 'commander';
import type { ReadOptions } from '../../tools/read.ts';
import { examples, JSON_FLAG, numberBetween } from '../options.ts';
import { formatTable, printJson, withProgress } from '../output.ts';

async function run(files: string[], { json, ...options }: ReadOptions & { json?: boolean }): Promise<void> {
  const { readImages } = await import('../../tools/read.ts');
  const answers = await withProgress('Reading', (show) =>
    readImages(files, options, (done) => show(`Reading: ${done} of ${files.length} images`)),
  );
  if (json) return printJson(answers);
  const rows = answers.map(({ file, value, score, reason, region, notATarget }) => [
    file,
    value ?? 'unread',
    score.toFixed(2),
    reason ?? (region ? `at ${region.x},${region.y},${region.width},${region.height}` : ''),
    notATarget ? `No target, as ${notATarget}` : '',
  ]);
  console.log(formatTable(rows, [1]).join('\n'));
}

export function addReadCommand(program: Command): void {
  program
    .command('read')
    .description('read the line of text in each image, or its number with a taught font')
    .argument('<images...>', 'crops of one line each; for a font, framed like those that were taught')
    .option('--font <dir>', "a folder made by `bot teach`, such as a profile's font folder")
    .option('--group <name>', "use only this group of a profile's font, such as timer")
    .option('--strictness <factor>', 'above 1, more is left unread (default: 1)', numberBetween(0.1, 10))
    .option('--classes <file>', 'give the class of each image, with a classifier made by `bot teach`')
    .option('--find <words>', 'look for these words anywhere in each image, and say where a click on them would go')
    .option(...JSON_FLAG)
    .addHelpText(
      'after',
      examples('bot read crops/*.png --font my-font --json', 'bot read name.png', 'bot read screen.png --find Start'),
    )
    .action(run);
}
