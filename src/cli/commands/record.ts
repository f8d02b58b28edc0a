import { type Command, Option } from 'commander';
import type { RecordOptions } from '../../live/run/record.ts';
import { examples, FORCE_FLAG, numberBetween } from '../options.ts';
import { describeRecording, note } from '../output.ts';
import { addStageOptions } from '../stage-options.ts';

async function run(options: RecordOptions): Promise<void> {
  const [{ record }, { Terminal }] = await Promise.all([import('../../live/run/record.ts'), import('../terminal.ts')]);
  const terminal = new Terminal();
  const result = await record(options, {
    note: (message) => terminal.note(message),
    whenReady: () => terminal.whenReady(),
    started(stop) {
      terminal.note('Recording. You may play meanwhile. Ctrl-C stops.');
      terminal.onInterrupt(() => stop('it was interrupted'));
    },
    progress: ({ frameCount, durationMs, bytes }) =>
      terminal.showStatus([
        `${(durationMs / 1000).toFixed(0)} s, ${frameCount} frames, ${(bytes / 1e6).toFixed(1)} MB`,
      ]),
  }).finally(() => terminal.close());
  note(describeRecording(options.out, result));
  if (result.failure !== null) note(`It ended early, as ${result.failure}.`);
  if (result.unlabelled) note(`It has no labels, as ${result.unlabelled}.`);
  if (result.failure !== null || result.unlabelled) process.exitCode = 1;
}

export function addRecordCommand(program: Command): void {
  const command = program
    .command('record')
    .description('capture a game in a browser or on the desktop, while you watch or play')
    .requiredOption('--out <rec>', 'the folder to make')
    .option('--profile <dir>', 'the profile to replay it with')
    .option(
      '--canvas <selector>',
      'the element to take, or "page" for all of the view (default: all that you may use)',
    );
  addStageOptions(command)
    .option('--fps <n>', 'frames a second to aim for', numberBetween(0.1, 60), 10)
    .option('--regions-only', "keep only the profile's regions, which is far smaller but cannot be laid out again")
    .addOption(
      new Option('--compact', 'keep lossy video, under 30 MB a minute; its pixels are not exact').conflicts(
        'regionsOnly',
      ),
    )
    .option(
      '--truth <module>',
      "write labels from your own game's state, which this module's function reads in the page",
    )
    .option('--truth-gap <ms>', 'how long the picture takes to show a change (default: 150)', numberBetween(0, 60_000))
    .option(...FORCE_FLAG)
    .addHelpText('after', examples('bot record --url http://127.0.0.1:4400 --out recordings/first --duration 60'))
    .action(run);
}
