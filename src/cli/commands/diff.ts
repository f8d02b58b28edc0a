import type { Command } from 'commander';
import { type Action, describeAction } from '../../core/actions.ts';
import { formatRect } from '../../core/geometry.ts';
import { describeMistake, percent } from '../../gate/reports/wording.ts';
import type { DiffReport, FieldChange, RecordingDiff } from '../../tools/diff.ts';
import { examples, JSON_FLAG } from '../options.ts';
import { colour, printJson, withProgress } from '../output.ts';

function describeChange({ field, count, first, moved }: FieldChange): string[] {
  const place = moved ? `; its region went from ${formatRect(moved.before)} to ${formatRect(moved.after)}` : '';
  return [
    `    ${field}, ${count} ${count === 1 ? 'time' : 'times'}${place}`,
    `      first at ${describeMistake(first).trim()}`,
  ];
}

const SHOWN_ACTIONS = 10;

const wouldDo = (action: Action | null): string => (action ? `would ${describeAction(action)}` : 'does nothing');

function recordingLines({
  recording,
  accuracy,
  fixed,
  broke,
  readingsDiffer,
  sameActions,
  actionsDiffer,
  firstDifferentAction: first,
}: RecordingDiff): string[] {
  const scored =
    accuracy.before !== null &&
    accuracy.after !== null &&
    `accuracy ${percent(accuracy.before)} to ${percent(accuracy.after)}`;
  const differing = Object.entries(readingsDiffer).map(([field, frames]) => `${field} (${frames} frames)`);
  return [
    `${colour.bold(recording)}: ${scored || 'no labels'}`,
    ...(fixed.length > 0 ? [colour.green('  Fixed'), ...fixed.flatMap(describeChange)] : []),
    ...(broke.length > 0 ? [colour.red('  Broke'), ...broke.flatMap(describeChange)] : []),
    differing.length > 0 ? `  Read otherwise: ${differing.join(', ')}` : '  Every reading is the same.',
    first
      ? `  After ${sameActions} same actions, at ${first.ms} ms, the first profile ${wouldDo(first.before)} and the second ${wouldDo(first.after)}. The game did not answer both, so later differences may follow from it.`
      : `  All ${sameActions} actions are the same.`,
    ...actionsDiffer
      .slice(0, SHOWN_ACTIONS)
      .map(({ ms, only, action }) => `    ${only === 'before' ? '-' : '+'} ${ms} ms  ${describeAction(action)}`),
    ...(actionsDiffer.length > SHOWN_ACTIONS ? [`    and ${actionsDiffer.length - SHOWN_ACTIONS} more`] : []),
    '',
  ];
}

function formatDiff({ settings, recordings }: DiffReport): string {
  const changes = settings.map(
    ({ path, before, after }) => `  ${path}: ${JSON.stringify(before)} to ${JSON.stringify(after)}`,
  );
  return [...(changes.length > 0 ? ['Settings', ...changes, ''] : []), ...recordings.flatMap(recordingLines)]
    .join('\n')
    .trimEnd();
}

export function addDiffCommand(program: Command): void {
  program
    .command('diff')
    .description('run two profiles over the same recordings; exit 1 if the second broke something')
    .argument('<before>', 'the profile as it was')
    .argument('<after>', 'the profile as it is')
    .argument('[recordings...]', 'recordings, or folders of them (default: recordings)')
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot diff old/my-game my-game recordings/monday'))
    .action(async (before: string, after: string, paths: string[], { json }: { json?: boolean }) => {
      const { diffProfiles } = await import('../../tools/diff.ts');
      const report = await withProgress('Replaying with both profiles', () => diffProfiles(before, after, paths));
      if (json) printJson(report);
      else console.log(formatDiff(report));
      process.exitCode = report.recordings.some(({ broke }) => broke.length > 0) ? 1 : 0;
    });
}
