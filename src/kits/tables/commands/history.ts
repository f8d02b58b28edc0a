import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { DATA_FLAG, examples, FORCE_FLAG, JSON_FLAG } from '../../../cli/options.ts';
import { formatTable, note, printJson } from '../../../cli/output.ts';
import { InputError } from '../../../core/errors.ts';
import { prepareOutput, writeOutput } from '../../../files/outputs.ts';
import type { Session } from '../history/sessions.ts';

interface Flags {
  data: string;
  csv?: string | true;
  json?: boolean;
  force?: boolean;
}

function listing(sessions: Session[]): string {
  const counts = [
    'total_rounds',
    'total_decisions',
    'placed_bets',
    'maybe_placed_bets',
    'correct_decisions',
    'incorrect_decisions',
  ];
  const rows = sessions.map(({ name, mode, statistics, stopReason }) => [
    name,
    mode ?? '',
    ...counts.map((count) => String(statistics[count])),
    stopReason ?? 'still running, or killed',
  ]);
  const header = [
    'Session',
    'Mode',
    'Rounds',
    'Decisions',
    'Placed',
    'Perhaps placed',
    'Correct',
    'Incorrect',
    'Stopped because',
  ];
  return formatTable([header, ...rows], [2, 3, 4, 5, 6, 7]).join('\n');
}

async function run(session: string | undefined, { data, csv, json, force }: Flags): Promise<void> {
  if (csv === true && json)
    throw new InputError('--csv', 'it would share standard output with --json', 'Give it a file.');
  const { readSessions, roundsAsCsv } = await import('../history/sessions.ts');
  const sessions = readSessions(session && existsSync(session) ? session : join(data, session ?? ''));
  if (typeof csv === 'string') {
    prepareOutput(csv, force);
    writeOutput(csv, roundsAsCsv(sessions));
    note(`Wrote ${csv}`);
  }
  if (json) printJson(sessions.map(({ tables: _, ...summary }) => summary));
  else if (csv === true) process.stdout.write(roundsAsCsv(sessions));
  else if (!csv) console.log(listing(sessions));
}

export function addHistoryCommand(program: Command): void {
  program
    .command('history')
    .description("list the tables bot's sessions, or export their rounds")
    .argument('[session]', "one session's name or folder (default: all)")
    .option(...DATA_FLAG)
    .option('--csv [file]', 'export every round, to a file or to standard output')
    .option(...FORCE_FLAG)
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot history', 'bot history 2026-03-02_09-00-00 --csv monday.csv'))
    .action(run);
}
