import { type Command, Option } from 'commander';
import { describeError, InputError } from '../../core/errors.ts';
import type { GateOptions } from '../../gate/gate.ts';
import { examples, integerBetween, JSON_FLAG, numberBetween, OTHER_PROFILE_FLAG } from '../options.ts';
import { note, printJson, warn, withProgress } from '../output.ts';
import { formatGateReport } from '../replay-report.ts';

type Flags = GateOptions & { json?: boolean; junit?: string; html?: string; force?: boolean; watch?: boolean };

async function gate(paths: string[], options: Flags): Promise<void> {
  const { markReportsFailed, prepareReportPaths } = await import('../../gate/reports/report-paths.ts');
  try {
    prepareReportPaths(options);
    markReportsFailed(options, 'The gate did not come to its end.');
    await gateAndReport(paths, options);
  } catch (error) {
    markReportsFailed(options, error instanceof InputError ? error.message : describeError(error));
    throw error;
  }
}

async function gateAndReport(paths: string[], options: Flags): Promise<void> {
  const { runGate } = await import('../../gate/gate.ts');
  const report = await withProgress('Replaying', (show) =>
    runGate(paths, {
      ...options,
      // Whoever asks for this doubts that a replay repeats itself, which an earlier one cannot show.
      cache: options.cache && !options.verify,
      onProgress: (dir, share) => show(`Replaying ${dir}: ${Math.round(share * 100)}%`),
    }),
  );
  for (const warning of report.recordings.flatMap(({ warnings }) => warnings)) warn(warning);
  for (const profile of report.unchecked ?? []) warn(`${profile} was not checked, as no recording names it.`);
  for (const dir of report.skipped ?? []) warn(`${dir} was skipped, as it names no profile and has no labels.`);
  if (options.junit)
    (await import('../../gate/reports/junit.ts')).writeJunit(options.junit, report, Boolean(options.all));
  if (options.html) await (await import('../../gate/reports/html.ts')).writeHtml(options.html, report);
  const asserted = (options.assertAccuracy ?? options.assertLatency ?? options.verify ?? options.all) !== undefined;
  // Two runs' JSON differ in their timings alone.
  const recordings = report.recordings.map(({ cached: _, ...recording }) => recording);
  const passes = report.passes.map(({ obstacle: _, ...pass }) => pass);
  if (options.json) printJson({ ...report, recordings, passes });
  else console.log(formatGateReport(report, asserted));
  process.exitCode = report.passed ? 0 : 1;
}

async function watch(paths: string[], options: Flags): Promise<void> {
  const { affectedRecordings } = await import('../../gate/watch.ts');
  for await (const recordings of affectedRecordings(paths, options)) {
    await gate(recordings, options).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      note(error.message);
    });
    note('Watching for changes. Ctrl-C stops.');
  }
}

export function addReplayCommand(program: Command): void {
  program
    .command('replay')
    .description('run a bot over recordings, hold it to their labels or steps, and fail if it got worse')
    .argument('[recordings...]', 'recordings, or folders of them (default: recordings)')
    .option(...OTHER_PROFILE_FLAG)
    .option('--labels <csv>', "labels to use in place of the recording's labels.csv")
    .option('--assert-accuracy <share>', 'exit 1 if accuracy is lower; 0.99 or more earns a pass', numberBetween(0, 1))
    .option('--assert-latency <ms>', 'exit 1 if the 95th percentile of see plus step is longer', numberBetween(0, 1e6))
    .option('--verify', 'exit 1 unless each step repeats the live run')
    .option('--all', 'gate and verify every recording in the project, and exit 1 unless each of their profiles may act')
    .option(
      '--coverage',
      "list the bot's lines and locators that no recording exercised, and matches that only just held",
    )
    .option('--trace <file>', 'write each input, its readings and its events as JSON Lines')
    .option('--junit <file>', 'write a JUnit report, with a test for each recording')
    .option('--html <file>', 'write one self-contained page, with a picture of each mistake')
    .option('--force', 'let a trace or report replace a file that is not an earlier one')
    .option('--workers <n>', 'recordings to replay at once (default: one a core)', integerBetween(1, 256))
    .option('--no-cache', 'replay every frame, even if neither the recording nor the bot has changed')
    .addOption(
      new Option('--watch', 'stay, and replay again whatever a saved file affects').conflicts([
        'all',
        'coverage',
        'trace',
        'junit',
        'html',
      ]),
    )
    .option(...JSON_FLAG)
    .addHelpText(
      'after',
      examples('bot replay --assert-accuracy 0.99', 'bot replay recordings/monday --verify', 'bot replay --all'),
    )
    .action((paths: string[], options: Flags) => (options.watch ? watch : gate)(paths, options));
}
