import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import type { Proposal } from '../../authoring/approve.ts';
import { RefusedError } from '../../core/errors.ts';
import { examples, JSON_FLAG, OTHER_PROFILE_FLAG } from '../options.ts';
import { formatTable, note, printJson, warn, withProgress } from '../output.ts';

interface Flags {
  profile?: string;
  yes?: boolean;
  json?: boolean;
}

function describe({ recording, profile, actions, dropped }: Proposal): string {
  const lines = [
    ...actions.map(({ ms, text, row, isNew }) => ({
      ms,
      cells: [
        isNew ? '+' : '',
        `${ms} ms`,
        text,
        row ? `${row.field} ${row.value}` : 'left to the label that is there',
      ],
    })),
    ...dropped.map(({ fromMs: ms, field, value }) => ({
      ms,
      cells: ['-', `${ms} ms`, 'no longer done', `${field} ${value}`],
    })),
  ].sort((a, b) => a.ms - b.ms);
  const table =
    lines.length > 0
      ? formatTable(
          lines.map(({ cells }) => cells),
          [1],
        )
      : ['  It does nothing, so any action would be a false alarm.'];
  return [
    `${recording}, with ${profile}: ${actions.length} action${actions.length === 1 ? '' : 's'}`,
    ...table,
    '',
  ].join('\n');
}

async function isConfirmed(): Promise<boolean> {
  process.stderr.write('Is this how the bot should play? [y/N] ');
  const lines = createInterface({ input: process.stdin });
  const { value = '' } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (!process.stdin.isTTY) process.stderr.write('\n');
  return /^\s*y(es)?\s*$/i.test(value);
}

async function run(paths: string[], { profile, yes, json }: Flags): Promise<void> {
  const { approve, proposeActions } = await import('../../authoring/approve.ts');
  const proposals: Proposal[] = [];
  for (const dir of (await import('../../gate/find.ts')).findRecordings(paths))
    proposals.push(await withProgress(`Replaying ${dir}`, () => proposeActions(dir, profile)));
  if (json) printJson(proposals);
  for (const proposal of proposals) (json ? note : console.log)(describe(proposal));
  for (const warning of proposals.flatMap(({ warnings }) => warnings)) warn(warning);
  if (!yes && !(await isConfirmed()))
    throw new RefusedError('Nothing was approved.', 'Watch the actions in `bot ui`, then answer y, or add --yes.');
  for (const proposal of proposals) note(`Wrote ${proposal.rows.length} approved rows to ${approve(proposal)}.`);
}

export function addApproveCommand(program: Command): void {
  program
    .command('approve')
    .description('show what a bot does on recordings, and keep that as their action labels')
    .argument('<recordings...>', 'recordings, or folders of them')
    .option(...OTHER_PROFILE_FLAG)
    .option('--yes', 'write the labels without asking')
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot approve recordings/monday'))
    .action(run);
}
