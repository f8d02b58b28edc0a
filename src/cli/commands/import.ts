import type { Command } from 'commander';
import { examples, FORCE_FLAG, numberBetween } from '../options.ts';
import { describeRecording, note, warn, withProgress } from '../output.ts';

interface Flags {
  out: string;
  labels?: string;
  profile?: string;
  fps?: number;
  compact?: boolean;
  force?: boolean;
}

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('make a recording of a video or a folder of images')
    .argument('<source>', 'a video file, or a folder of images in the order of their names')
    .requiredOption('--out <rec>', 'the folder to make')
    .option('--labels <csv>', 'labels to keep in the recording')
    .option('--profile <dir>', 'the profile to replay it with; its regions are always kept without loss')
    .option(
      '--fps <n>',
      'the rate of the images (default 10), or the most to keep of a video',
      numberBetween(0.01, 1000),
    )
    .option('--compact', "keep the video's own stream, which is quick and small; replaying it then needs ffmpeg")
    .option(...FORCE_FLAG)
    .addHelpText('after', examples('bot import monday.mp4 --out recordings/monday --labels monday.csv'))
    .action(async (source: string, flags: Flags) => {
      const { importRecording } = await import('../../tools/import.ts');
      const summary = await withProgress(`Importing ${source}`, (show) => {
        const onProgress = (frames: number, share?: number): void =>
          show(`Importing ${source}: ${frames} frames${share === undefined ? '' : `, ${Math.round(share * 100)}%`}`);
        const smaller = flags.compact ? '' : ' With --compact, a video stays its own size.';
        const onEstimate = (bytes: number): void =>
          note(`${flags.out} will take about ${Math.round(bytes / 1e6)} MB.${smaller}`);
        return importRecording(source, { ...flags, onProgress, onWarning: warn, onEstimate });
      });
      note(describeRecording(flags.out, summary));
    });
}
