import type { Command } from 'commander';
import type { Repair } from '../../authoring/repair/repair.ts';
import { centreOf, type Point } from '../../core/geometry.ts';
import { examples, OTHER_PROFILE_FLAG } from '../options.ts';
import { formatTable, note, warn, withProgress } from '../output.ts';
import { type Questions, withQuestions } from '../questions.ts';

interface Flags {
  profile?: string;
  yes?: boolean;
}

const placeOf = ({ x, y }: Point): string => `${Math.round(x)},${Math.round(y)}`;

function linesOf({ changes, moved, choice }: Repair): string[] {
  const candidates = choice?.candidates.map(({ code, now }, at) => [
    `  ${at + 1}`,
    code,
    `at ${placeOf(centreOf(now.region))}`,
  ]);
  return [
    ...changes.flatMap(({ kind, locator, before, after }) =>
      kind === 'broke'
        ? [`${locator} broke.`, `  Before: ${before}`, `  After:  ${after}`]
        : [`${locator} is a new pop-up.`, `  After:  ${after}`],
    ),
    ...moved.map(
      ({ locator, from, to }) => `${locator} moved from ${placeOf(from)} to ${placeOf(to)}, and is still found.`,
    ),
    ...(choice && candidates
      ? [`${choice.locator} was not found. The likeliest candidates are:`, ...formatTable(candidates)]
      : []),
  ];
}

function fail(message: string): void {
  note(`${message.replace(/\.$/, '')}.\nNothing was changed.`);
  process.exitCode = 1;
}

async function run(paths: string[], { profile, yes }: Flags, questions: Questions): Promise<void> {
  const { proposeRepair } = await import('../../authoring/repair/repair.ts');
  const [first] = (await import('../../gate/find.ts')).findRecordings(paths);
  const propose = async (candidate?: number): Promise<Repair> => {
    const repair = await withProgress('Replaying', (onProgress) =>
      proposeRepair(paths, { profile, candidate, onProgress }),
    );
    if (candidate === undefined) for (const warning of repair.warnings) warn(warning);
    for (const line of linesOf(repair)) console.log(line);
    const sheet = await (await import('../../authoring/repair/sheet.ts')).writeRepairSheet(repair, first);
    if (sheet) console.log(`See them in ${sheet}`);
    return repair;
  };
  let repair = await propose();
  const { choice } = repair;
  if (choice) {
    // No play says which is right, so --yes cannot stand for an answer.
    const answer = yes
      ? 0
      : Number(await questions.ask(`Which is ${choice.locator}? [1-${choice.candidates.length}, or Enter for none]`));
    if (!choice.candidates[answer - 1])
      return fail(
        'No candidate was chosen. Run this without --yes and give its number, or record a play of the game as it is now',
      );
    repair = await propose(answer - 1);
  }
  if (repair.problem) return fail(repair.problem);
  const passing = repair.passing.join(', ');
  if (repair.changes.length === 0)
    return console.log(`No locator needs mending${passing && `: the script passes on ${passing}`}.`);
  if (passing) console.log(`With this, the script passes on ${passing}.`);
  if (!yes && !choice && !(await questions.confirm('Write these changes?')))
    return fail('Look at the pictures, then answer y, or add --yes');
  const { applyRepair } = await import('../../authoring/repair/apply.ts');
  note(`Wrote ${(await applyRepair(repair)).join(', ')}.`);
  const { gateCommand, playAndGate } = await import('../../gate/pass-steps.ts');
  const next = passing ? [gateCommand(repair.passing, repair.profile)] : playAndGate(repair.profile);
  note(['A changed script must earn its pass again. Next:', ...next].join('\n  '));
}

export function addRepairCommand(program: Command): void {
  program
    .command('repair')
    .description("mend a script's locators after the game has changed")
    .argument('<recordings...>', "a play of the updated game, or a failed run's incident")
    .option(...OTHER_PROFILE_FLAG)
    .option('--yes', 'write the changes without asking')
    .addHelpText('after', examples('bot repair recordings/updated --profile my-bot'))
    .action((paths: string[], flags: Flags) => withQuestions((questions) => run(paths, flags, questions)));
}
