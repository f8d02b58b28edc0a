import type { Command } from 'commander';
import type { Json, Readings } from '../../core/bot.ts';
import type { Inspection } from '../../tools/inspect/inspect.ts';
import { examples, FORCE_FLAG, JSON_FLAG } from '../options.ts';
import { formatTable, note, printJson } from '../output.ts';

interface Flags {
  profile: string;
  annotate?: string;
  force?: boolean;
  json?: boolean;
}

function templateRows(templates: Json | undefined): string[][] {
  const scores = (templates ?? {}) as Record<string, { found: boolean; score: number; reason: string | null }>;
  return Object.entries(scores).map(([name, { found, score, reason }]) => [
    `  ${name}`,
    found ? 'found' : '-',
    score.toFixed(2),
    reason ?? '',
  ]);
}

function describe(details: Readings): string[] {
  const rows = Object.entries(details).flatMap(([name, { value, score, reason, detail }]) => [
    [name, String(value ?? 'unread'), score.toFixed(2), reason ?? ''],
    ...templateRows(detail?.templates),
  ]);
  return rows.length > 0 ? formatTable(rows).map((line) => `  ${line}`) : [];
}

async function run(files: string[], { profile, annotate, json, force }: Flags): Promise<void> {
  const [{ loadBot }, { inspectImage }, { readImage }] = await Promise.all([
    import('../../host/load-bot.ts'),
    import('../../tools/inspect/inspect.ts'),
    import('../../vision/image-file.ts'),
  ]);
  const painter = annotate === undefined ? null : await import('../../tools/inspect/annotate.ts');
  const pictures = painter?.annotatedPaths(files, annotate as string, force) ?? [];
  const loaded = await loadBot(profile);
  const answers: (Inspection & { file: string })[] = [];
  try {
    for (const [at, file] of files.entries()) {
      const image = await readImage(file);
      const inspection = await inspectImage(loaded.bot, image);
      answers.push({ file, ...inspection });
      if (!json) console.log([`${file} (${inspection.tookMs} ms)`, ...describe(inspection.details)].join('\n'));
      await painter?.writeAnnotated(pictures[at], image, inspection.details, loaded.bot.size);
      if (painter) note(`Wrote ${pictures[at]}`);
    }
  } finally {
    await loaded.close();
  }
  if (json) printJson(answers);
}

export function addInspectCommand(program: Command): void {
  program
    .command('inspect')
    .description('show what a bot reads in still images')
    .argument('<images...>', 'pictures of the whole canvas, at any size')
    .requiredOption('--profile <dir>', "the game's profile")
    .option('--annotate <path>', 'also draw the readings on a copy: a .png file, or a folder for several')
    .option(...FORCE_FLAG)
    .option(...JSON_FLAG)
    .addHelpText(
      'after',
      examples(
        'bot inspect shots/*.png --profile my-game --json',
        'bot inspect shot.png --profile my-game --annotate seen.png',
      ),
    )
    .action(run);
}
