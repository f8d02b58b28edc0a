import type { Command } from 'commander';
import type { ExportOptions } from '../../tools/export.ts';
import { examples, FORCE_FLAG, integerBetween, numberBetween, OTHER_PROFILE_FLAG } from '../options.ts';
import { note, warn, withProgress } from '../output.ts';

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('write a recording as an MP4, a GIF or PNGs')
    .argument('<rec>', 'the recording')
    .requiredOption('--out <path>', 'an .mp4 or .gif file, or a folder for PNGs')
    .option('--from <ms>', 'where to start, counted from the first frame', integerBetween(0, 1e10))
    .option('--to <ms>', 'where to end', integerBetween(1, 1e10))
    .option('--fps <n>', "the video's rate (default: the recording's, up to 30)", numberBetween(0.1, 120))
    .option('--overlays', "draw the bot's readings and clicks")
    .option(...OTHER_PROFILE_FLAG)
    .option(...FORCE_FLAG)
    .addHelpText('after', examples('bot export recordings/monday --out monday.mp4 --overlays'))
    .action(async (dir: string, options: ExportOptions) => {
      const { exportRecording } = await import('../../tools/export.ts');
      const count = await withProgress(`Exporting ${dir}`, (show) =>
        exportRecording(dir, {
          ...options,
          onWarning: warn,
          onProgress: (share) => show(`Exporting ${dir}: ${Math.round(share * 100)}%`),
        }),
      );
      note(`Wrote ${count} frames to ${options.out}.`);
    });
}
