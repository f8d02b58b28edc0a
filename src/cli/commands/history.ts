import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../core/errors.ts';
import { prepareOutput, writeOutput } from '../../files/outputs.ts';
import { type BotKit, loadKits } from '../../host/kits.ts';
import { DATA_FLAG, examples, FORCE_FLAG, JSON_FLAG } from '../options.ts';
import { note, printJson, warn } from '../output.ts';

/** For the newest of all sessions, and for one that is named. */
const [FEW_EVENTS, MANY_EVENTS] = [10, 1000];

interface Flags {
  data: string;
  csv?: string | true;
  json?: boolean;
  force?: boolean;
}

/** The sessions that hold a kit's own files, as that kit tells of them. */
export interface KitHistory {
  summaries: { name: string }[];
  table: string;
  csv(): string;
}

export interface KitWithPastSessions extends BotKit {
  pastSessions?(dir: string): Promise<KitHistory | null>;
}

async function run(session: string | undefined, { data, csv, json, force }: Flags): Promise<void> {
  if (csv === true && json)
    throw new InputError('--csv', 'it would share standard output with --json', 'Give it a file.');
  const { readPastSessions } = await import('../../live/session/past-sessions.ts');
  const { eventsAsCsv, sessionDetails, sessionsTable } = await import('../history-report.ts');
  const dir = session && existsSync(session) ? session : join(data, session ?? '');
  const kits: KitWithPastSessions[] = await loadKits();
  const ofKits = (await Promise.all(kits.map((kit) => kit.pastSessions?.(dir)))).flatMap((one) => one ?? []);
  const summaries = ofKits.flatMap((one) => one.summaries);
  const others = readPastSessions(dir).filter(({ name }) => !summaries.some((one) => one.name === name));
  if (summaries.length + others.length === 0)
    throw new InputError(dir, 'it holds no session', 'Run `bot live` first, or name the folder that its --data gave.');

  const asCsv = (): string => ofKits[0]?.csv() ?? eventsAsCsv(others);
  if (csv && ofKits.length > 0 && others.length > 0)
    warn(`The CSV leaves out the sessions of other bots, such as ${others[0].name}. Name one to get its events.`);
  if (typeof csv === 'string') {
    prepareOutput(csv, force);
    writeOutput(csv, asCsv());
    note(`Wrote ${csv}`);
  }
  if (json) printJson([...summaries, ...others].sort((a, b) => a.name.localeCompare(b.name, 'en')));
  else if (csv === true) process.stdout.write(asCsv());
  else if (!csv) {
    const newest = others.at(-1);
    const own = newest ? [sessionsTable(others), ...sessionDetails(newest, session ? MANY_EVENTS : FEW_EVENTS)] : [];
    console.log([...ofKits.map(({ table }) => table), ...own].join('\n\n'));
  }
}

export function addHistoryCommand(program: Command): void {
  program
    .command('history')
    .description('list past sessions, with their tasks and events')
    .argument('[session]', "one session's name or folder (default: all)")
    .option(...DATA_FLAG)
    .option('--csv [file]', "export every event, or the tables bot's rounds, to a file or to standard output")
    .option(...FORCE_FLAG)
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot history', 'bot history 2026-03-02_09-00-00 --csv monday.csv'))
    .action(run);
}
