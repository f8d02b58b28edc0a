import type { Command } from 'commander';
import type { TuneOptions, TuneReport } from '../../authoring/tune/tune.ts';
import { percent } from '../../gate/reports/wording.ts';
import { commaList, examples, JSON_FLAG, OTHER_PROFILE_FLAG } from '../options.ts';
import { formatTable, note, printJson } from '../output.ts';

function verdict({ profile, proposals, heldOut, written }: TuneReport, asked: boolean): string {
  if (proposals.every(({ current, proposed }) => current === proposed)) return 'No change would help.';
  if (written) return `Wrote the changes to ${profile}. Run the gate again on footage that it was not tuned on.`;
  return asked || heldOut.after < heldOut.before
    ? 'Nothing was written, as the changes do worse on the held-out labels.'
    : 'Add --write to save the changes.';
}

function formatTuning(report: TuneReport, asked: boolean): string {
  const rows = report.proposals.map(({ setting, current, proposed, margin }) => [
    setting,
    String(current ?? 'unset'),
    proposed === current ? 'keep' : String(proposed),
    margin ? `${margin.from} to ${margin.to}` : '',
  ]);
  return [
    ...formatTable([['Setting', 'Now', 'Proposed', 'As good on held-out labels'], ...rows]),
    '',
    `Held-out accuracy: ${percent(report.heldOut.before)} now, ${percent(report.heldOut.after)} as proposed.`,
    ...(report.heldOutIsUnseen
      ? []
      : ['The profile was taught or tuned on all of this footage, so no margin is given. Add another recording.']),
    verdict(report, asked),
  ].join('\n');
}

export function addTuneCommand(program: Command): void {
  program
    .command('tune')
    .description('propose thresholds from labelled recordings, and check them on labels held out')
    .argument('[recordings...]', 'labelled recordings, or folders of them (default: recordings)')
    .option(...OTHER_PROFILE_FLAG)
    .option('--only <names>', 'tune only these settings, such as thresholds.digitStrictness', commaList)
    .option('--write', 'save the changes in the profile')
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot tune recordings/monday recordings/tuesday --profile my-game --write'))
    .action(async (paths: string[], options: TuneOptions & { json?: boolean }) => {
      const { tune } = await import('../../authoring/tune/tune.ts');
      const report = await tune(paths, { ...options, onProgress: options.json ? undefined : note });
      if (options.json) printJson(report);
      else console.log(formatTuning(report, Boolean(options.write)));
    });
}
