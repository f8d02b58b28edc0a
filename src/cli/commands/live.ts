import { type Command, Option } from 'commander';
import type { LiveOperator, LiveOptions, LiveOutcome } from '../../live/run/live.ts';
import { DATA_FLAG, examples, FORCE_FLAG, numberBetween } from '../options.ts';
import { note } from '../output.ts';
import { addStageOptions } from '../stage-options.ts';

async function runWithUi(options: LiveOptions, view: LiveOperator): Promise<LiveOutcome> {
  const server = await (await import('../../server/server.ts')).startServer(0, options.data);
  console.log(`${server.url}#live`);
  return server.runs.startLive(options, view).finally(() => server.close());
}

async function run(options: LiveOptions & { ui?: boolean }): Promise<void> {
  const [{ runLive }, { Terminal }, { LiveView }] = await Promise.all([
    import('../../live/run/live.ts'),
    import('../terminal.ts'),
    import('../live-view.ts'),
  ]);
  const terminal = new Terminal();
  const { stopReason, sessionDir, failed, nextSteps } = await (options.ui ? runWithUi : runLive)(
    options,
    new LiveView(terminal),
  ).finally(() => terminal.close());
  note(`Stopped: ${stopReason}. The session is in ${sessionDir}.`);
  if (nextSteps.length > 0)
    note(['If it played as it should, approve this run and gate it:', ...nextSteps].join('\n  '));
  process.exitCode = failed ? 1 : 0;
}

export function addLiveCommand(program: Command): void {
  const command = program
    .command('live')
    .description('run a bot against the real page; it only watches unless you add --act')
    .requiredOption('--profile <dir>', "the game's profile")
    .option('--act', 'send clicks and keys; the profile must have passed the gate')
    .option('--unverified', 'act even without a pass, and keep a recording that can earn one');
  addStageOptions(command)
    .option('--ui', 'also show the run in the replay UI, and print its address')
    .addOption(new Option('--notify <url>', "post alerts and the run's end to this webhook").env('REELBOT_NOTIFY'))
    .option(...DATA_FLAG)
    .option('--record <rec>', 'also keep the whole run as one recording')
    .option(...FORCE_FLAG)
    .option(
      '--flight-budget <mb>',
      "disk space for the flight recorder, and as much again for a session's incidents",
      numberBetween(1, 1e6),
      500,
    )
    .addHelpText(
      'after',
      examples(
        'bot live --profile templates/tables',
        'bot live --profile templates/tables --act --duration 120 --record runs/first',
      ),
    )
    .action(run);
}
