import type { Command } from 'commander';
import type { Proposal } from '../../authoring/approve.ts';
import { RefusedError } from '../../core/errors.ts';
import { examples, JSON_FLAG, OTHER_PROFILE_FLAG } from '../options.ts';
import { formatTable, note, printJson, warn, withProgress } from '../output.ts';
import { withQuestions } from '../questions.ts';

interface Flags {
  profile?: string;
  yes?: boolean;
  json?: boolean;
}

type Shown = Proposal & { pictures: string[] };

function changesIn({ actions, dropped }: Proposal): string[] {
  const lines = [
    ...actions.filter(({ isNew }) => isNew).map(({ ms, text }) => ({ ms, cells: ['+', `${ms} ms`, text] })),
    ...dropped.map(({ fromMs: ms, field, value }) => ({
      ms,
      cells: ['-', `${ms} ms`, `no longer done: ${field} ${value}`],
    })),
  ].sort((a, b) => a.ms - b.ms);
  if (lines.length > 0)
    return formatTable(
      lines.map(({ cells }) => cells),
      [1],
    );
  return [actions.length > 0 ? 'Nothing has changed.' : 'It does nothing, so any action would be a false alarm.'];
}

function describe(proposal: Shown): string {
  const { recording, profile, isPlay, failure, actions, pictures } = proposal;
  const same = actions.filter(({ isNew }) => !isNew).length;
  const count = `${actions.length} action${actions.length === 1 ? '' : 's'}${same > 0 ? `, of which ${same} are labelled already` : ''}`;
  const [heading, ...lines] = failure
    ? [`${failure.message}.`]
    : isPlay
      ? ['the script does what the person did. A play needs no approval.']
      : [count, ...changesIn(proposal)];
  const seeAlso = pictures.map((path) => `See ${failure ? 'both' : 'each'} in ${path}`);
  return [`${recording}, with ${profile}: ${heading}`, ...[...lines, ...seeAlso].map((line) => `  ${line}`), ''].join(
    '\n',
  );
}

async function propose(dir: string, profile?: string): Promise<Shown> {
  const proposal = await (await import('../../authoring/approve.ts')).proposeActions(dir, profile);
  if (proposal.failure) {
    const recording = (await import('../../recording/recording.ts')).openRecording(dir);
    const { saveFailurePicture } = await import('../../gate/reports/failure-picture.ts');
    return { ...proposal, pictures: [await saveFailurePicture(recording, proposal.size, proposal.failure)] };
  }
  const { illustrate, writeActionSheets } = await import('../../authoring/action-pictures.ts');
  return { ...proposal, pictures: await writeActionSheets(proposal, await illustrate(proposal)) };
}

async function run(paths: string[], { profile, yes, json }: Flags): Promise<void> {
  const proposals: Shown[] = [];
  for (const dir of (await import('../../gate/find.ts')).findRecordings(paths))
    proposals.push(await withProgress(`Replaying ${dir}`, () => propose(dir, profile)));
  if (json) printJson(proposals);
  for (const proposal of proposals) (json ? note : console.log)(describe(proposal));
  for (const warning of proposals.flatMap(({ warnings }) => warnings)) warn(warning);
  if (proposals.some(({ failure }) => failure))
    throw new RefusedError(
      'Nothing was approved, as a script must finish, and must do what the game answered.',
      'Mend the script. If it chooses its own moves, approve a new run of `bot live --act --unverified`.',
    );
  const due = proposals.filter(({ isPlay }) => !isPlay);
  if (
    due.length > 0 &&
    !yes &&
    !(await withQuestions((questions) => questions.confirm('Is this how the bot should play?')))
  )
    throw new RefusedError('Nothing was approved.', 'Look at the pictures, then answer y, or add --yes.');
  const { approve } = await import('../../authoring/approve.ts');
  for (const proposal of due) note(`Wrote ${proposal.rows.length} approved rows to ${approve(proposal)}.`);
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
