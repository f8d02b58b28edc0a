import type { Command } from 'commander';
import type { ClipOptions } from '../../tools/clip/clip.ts';
import { examples, FORCE_FLAG, integerBetween, OTHER_PROFILE_FLAG } from '../options.ts';
import { describeRecording, note, warn, withProgress } from '../output.ts';

export function addClipCommand(program: Command): void {
  program
    .command('clip')
    .description('cut a span of a recording into a small one, with its labels and the state that it needs')
    .argument('<rec>', 'the recording')
    .requiredOption('--from <ms>', 'where to start, counted from the first frame', integerBetween(0, 1e10))
    .requiredOption('--to <ms>', 'where to end', integerBetween(1, 1e10))
    .requiredOption('--out <rec>', 'the folder to make')
    .option(...OTHER_PROFILE_FLAG)
    .option('--regions-only', "keep only the profile's regions")
    .option(...FORCE_FLAG)
    .addHelpText('after', examples('bot clip recordings/monday --from 61000 --to 75000 --out recordings/late-tie'))
    .action(async (dir: string, options: ClipOptions) => {
      const { cutClip } = await import('../../tools/clip/clip.ts');
      const clip = await withProgress(`Cutting ${dir}`, () => cutClip(dir, options));
      note(describeRecording(options.out, clip));
      if (clip.droppedActions)
        note('It has no action labels, as a bot that starts there may play otherwise. Run `bot approve` on it.');
      if (clip.scriptFailure) warn(`The script fails on this clip, so the gate would too: ${clip.scriptFailure}.`);
      if (clip.startMs >= options.from) return;
      note(`It starts at the checkpoint at ${clip.startMs} ms. To cut exactly, give the --profile that made the run.`);
    });
}
