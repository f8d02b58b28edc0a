import type { Command } from 'commander';
import type { ExportOptions } from '../../workflows/export.ts';
import { examples, integerBetween, numberBetween } from '../options.ts';
import { note, Progress } from '../output.ts';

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
    .option('--profile <dir>', 'the profile to use, in place of the one that the recording names')
    .option('--force', 'replace what is already there')
    .addHelpText('after', examples('bot export recordings/monday --out monday.mp4 --overlays'))
    .action(async (dir: string, options: ExportOptions) => {
      const { exportRecording } = await import('../../workflows/export.ts');
      const progress = new Progress();
      const onProgress = (share: number): void => progress.update(`Exporting ${dir}: ${Math.round(share * 100)}%`);
      const count = await exportRecording(dir, { ...options, onProgress }).finally(() => progress.clear());
      note(`Wrote ${count} frames to ${options.out}.`);
    });
}
