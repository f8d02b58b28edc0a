import type { Coverage } from '../gate/coverage/coverage.ts';
import { describeCoverage } from '../gate/coverage/wording.ts';
import type { GateReport, RecordingReport } from '../gate/gate.ts';
import { describeMistake, describeSteps, percent, shown } from '../gate/reports/wording.ts';
import type { Score } from '../gate/score/score.ts';
import { colour, formatTable } from './output.ts';

const MOST_CONFUSIONS = 5;

function table(header: string[], rows: (string | number)[][]): string[] {
  if (rows.length === 0) return [];
  const [title, ...lines] = formatTable([header, ...rows.map((row) => row.map(String))], [...header.keys()].slice(1));
  return [colour.dim(title), ...lines, ''];
}

function scoreLines({ readings, events, mistakes }: Score): string[] {
  const readingRows = readings.flatMap((field) => [
    [
      field.field,
      field.frames,
      field.right,
      field.wrong,
      field.unread,
      percent(field.accuracy),
      field.samples,
      percent(field.lowerBound),
    ],
    ...field.classes.map(({ value, frames, recall }) => [
      `  ${value}`,
      frames,
      Math.round(frames * recall),
      '',
      '',
      percent(recall),
      '',
      '',
    ]),
  ]);
  const eventRows = events.map((event) => [
    event.event,
    event.expected,
    event.hits,
    event.missed,
    event.falseAlarms,
    percent(event.precision),
    percent(event.recall),
    percent(event.lowerBound),
    event.delayMs ? `${Math.round(event.delayMs.median)} ms` : '-',
  ]);
  const confusions = readings
    .flatMap(({ field, confusions }) => confusions.map((confusion) => ({ field, ...confusion })))
    .sort((a, b) => b.frames - a.frames)
    .slice(0, MOST_CONFUSIONS)
    .map(({ field, expected, seen, frames }) => `  ${field}: ${shown(expected)} read as ${seen} in ${frames} frames`);
  const firstMistakes = mistakes.map((mistake) => `  ${describeMistake(mistake)}`);
  return [
    ...table(['Reading', 'Frames', 'Right', 'Wrong', 'Unread', 'Accuracy', 'Samples', '95% low'], readingRows),
    ...table(
      ['Event or action', 'Labelled', 'Hit', 'Missed', 'False', 'Precision', 'Recall', '95% low', 'Delay'],
      eventRows,
    ),
    ...(confusions.length > 0 ? ['Confusions', ...confusions, ''] : []),
    ...(firstMistakes.length > 0 ? ['First mistakes', ...firstMistakes, ''] : []),
  ];
}

function recordingLines(report: RecordingReport): string[] {
  const { score, script, verification, latencyMs, failures, hints, picture } = report;
  const seconds = (report.durationMs / 1000).toFixed(1);
  const weakest = score && score.accuracy < 1 ? `, set by ${score.weakest}` : '';
  const body = [
    ...(score
      ? [
          ...scoreLines(score),
          ...(script?.by ? [describeSteps(script)] : []),
          `Accuracy ${percent(score.accuracy)}${weakest}`,
        ]
      : ['No labels, so nothing was scored']),
    ...(report.taughtFrom ? ['The profile was taught from this footage, so it does not count toward a pass'] : []),
    ...(verification && !verification.difference
      ? [
          `Verified: all ${verification.steps} steps${verification.beforeReload ? ' after the reload' : ''} repeat the live run`,
        ]
      : []),
    ...(report.metrics
      ? [
          Object.entries(report.metrics)
            .map((entry) => entry.join(' '))
            .join(', '),
        ]
      : []),
    `Latency ${latencyMs.median.toFixed(2)} ms, 95th percentile ${latencyMs.p95.toFixed(2)} ms; ${Math.round(report.speed)}x real time${report.cached ? ', from the cache' : ''}`,
    ...failures.map((failure) => colour.red(`Failed: ${failure}`)),
    ...hints.map((hint) => `Hint: ${hint}`),
    ...(picture ? [`See it in ${picture}`] : []),
  ];
  const title = `${colour.bold(report.recording)}: ${report.frames} frames, ${seconds} s, with ${report.profile}`;
  return [title, '', ...body.map((line) => line && `  ${line}`), ''];
}

function coverageLines(coverage: Coverage): string[] {
  const { summary, lists } = describeCoverage(coverage);
  const listed = lists.flatMap(({ heading, rows }) => [
    `  ${heading}:`,
    ...formatTable(rows).map((row) => `    ${row}`),
  ]);
  return [colour.bold(summary), ...listed, ''];
}

/** The last line, which says all of it. */
function verdictLine({ passed, recordings, passes, accuracy }: GateReport, asserted: boolean): string {
  const [count, failed] = [recordings.length, recordings.filter(({ failures }) => failures.length > 0).length];
  const scope = `${count} recording${count === 1 ? '' : 's'}${accuracy === null ? '' : `, accuracy ${percent(accuracy)}`}`;
  const refused = passes.filter(({ mayAct }) => !mayAct);
  const refusals = refused.map(({ profile, reason }) => ` ${profile} may not act: ${reason}.`).join('');
  if (failed > 0) return `${colour.red(`FAIL in ${failed} of`)} ${scope}.${refusals}`;
  if (!passed) return `${colour.red('FAIL')}, as a profile has no pass, after ${scope}.${refusals}`;
  if (refused.length > 0) return `${colour.yellow('NOT ENOUGH TO ACT')} after ${scope}.${refusals}`;
  const names = passes.map(({ profile }) => profile).join(', ');
  const allowed = names && ` ${names} ${passes.length === 1 ? 'has its pass' : 'have their passes'}, and may act.`;
  return `${colour.green(asserted ? 'PASS' : 'Replayed')} ${scope}.${allowed}`;
}

export function formatGateReport(report: GateReport, asserted: boolean): string {
  return [
    ...report.recordings.flatMap(recordingLines),
    ...(report.coverage?.length === 0
      ? ['Coverage is counted only for a bot of your own.', '']
      : (report.coverage ?? []).flatMap(coverageLines)),
    verdictLine(report, asserted),
  ].join('\n');
}
