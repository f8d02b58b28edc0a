import { type Markup, markup } from '../../files/markup.ts';
import { writeOutput } from '../../files/outputs.ts';
import type { GateReport, RecordingReport } from '../gate.ts';
import { describeMistake, percent } from './wording.ts';

function testCase({ recording, profile, durationMs, speed, score, failures, warnings }: RecordingReport): Markup {
  const details = [...failures, ...(score?.mistakes.map(describeMistake) ?? [])].join('\n');
  const notes = [score ? `Accuracy ${percent(score.accuracy)}` : 'No labels', ...warnings].join('\n');
  return markup`    <testcase classname="${profile}" name="${recording}" time="${(durationMs / speed / 1000 || 0).toFixed(3)}">
${failures.length > 0 && markup`      <failure message="${failures[0]}">${details}</failure>\n`}      <system-out>${notes}</system-out>
    </testcase>\n`;
}

export function writeJunit(path: string, { recordings }: GateReport): void {
  const counts = markup`tests="${recordings.length}" failures="${recordings.filter(({ failures }) => failures.length > 0).length}"`;
  const report = markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites ${counts}>
  <testsuite name="reelbot" ${counts}>
${recordings.map(testCase)}  </testsuite>
</testsuites>\n`;
  writeOutput(path, report.text);
}
