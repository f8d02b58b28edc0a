import { type Markup, markup } from '../../files/markup.ts';
import { writeOutput } from '../../files/outputs.ts';
import type { GateReport, RecordingReport } from '../gate.ts';
import { describeMistake, describeSteps, percent } from './wording.ts';

interface TestCase {
  group: string;
  name: string;
  seconds?: number;
  /** The first line is the message. */
  failure: string[];
  notes?: string[];
}

function caseOf(report: RecordingReport): TestCase {
  const { recording, profile, durationMs, speed, score, script, picture, failures, hints, warnings } = report;
  return {
    group: profile,
    name: recording,
    seconds: durationMs / speed / 1000,
    failure: failures.length > 0 ? [...failures, ...hints, ...(score?.mistakes.map(describeMistake) ?? [])] : [],
    notes: [
      score ? `Accuracy ${percent(score.accuracy)}` : 'No labels',
      ...(script?.by ? [describeSteps(script)] : []),
      ...warnings,
      // Jenkins and GitLab show a file that is named so.
      ...(picture ? [`[[ATTACHMENT|${picture}]]`] : []),
    ],
  };
}

function write(path: string, cases: TestCase[]): void {
  const counts = markup`tests="${cases.length}" failures="${cases.filter(({ failure }) => failure.length > 0).length}"`;
  const element = ({ group, name, seconds, failure, notes = [] }: TestCase): Markup =>
    markup`    <testcase classname="${group}" name="${name}" time="${(seconds || 0).toFixed(3)}">
${failure.length > 0 && markup`      <failure message="${failure[0]}">${failure.join('\n')}</failure>\n`}      <system-out>${notes.join('\n')}</system-out>
    </testcase>\n`;
  const report = markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="reelbot" ${counts}>
${cases.map(element)}  </testsuite>
</testsuites>\n`;
  writeOutput(path, report.text);
}

/** With `needsPasses`, each profile that may not act is a failed test too. */
export function writeJunit(path: string, { recordings, passes }: GateReport, needsPasses: boolean): void {
  const refused = passes
    .filter(({ mayAct }) => needsPasses && !mayAct)
    .map(({ profile, reason }) => ({ group: profile, name: 'has its pass', failure: [`it may not act: ${reason}`] }));
  write(path, [...recordings.map(caseOf), ...refused]);
}

export function writeJunitError(path: string, message: string): void {
  write(path, [{ group: 'reelbot', name: 'the gate runs', failure: message.split('\n') }]);
}
