import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { type OutputKind, prepareOutput } from '../../files/outputs.ts';
import { writeHtmlError } from './html.ts';
import { writeJunitError } from './junit.ts';

const REPORT_KINDS = {
  junit: { name: 'JUnit report', start: /^<\?xml [^>]*>\s*<testsuites [^>]*>\s*<testsuite name="reelbot"/ },
  html: { name: 'HTML report', start: /^<!doctype html>.*<title>Reelbot replay<\/title>/s },
  trace: { name: 'trace', start: /^\{"ms":\d+,"(readings":\{|events":\[)/ },
} satisfies Record<string, OutputKind>;

type ReportFlag = keyof typeof REPORT_KINDS;

/** Comes before the replay. CI writes the same reports on each run, so an earlier one is replaced without `force`. */
export function prepareReportPaths(flags: Partial<Record<ReportFlag, string>> & { force?: boolean }): void {
  const takenBy = new Map<string, ReportFlag>();
  for (const flag of Object.keys(REPORT_KINDS) as ReportFlag[]) {
    const path = flags[flag];
    if (!path) continue;
    const other = takenBy.get(resolve(path));
    if (other) throw new InputError(path, `both --${other} and --${flag} name it`, 'Give each its own file.');
    takenBy.set(resolve(path), flag);
    prepareOutput(path, flags.force, REPORT_KINDS[flag]);
  }
}

/** Puts a failed report in place of an earlier one, so that a gate which does not come to its end leaves no green one. */
export function markReportsFailed(flags: { junit?: string; html?: string; force?: boolean }, message: string): void {
  for (const [flag, write] of [
    ['junit', writeJunitError],
    ['html', writeHtmlError],
  ] as const) {
    const path = flags[flag];
    try {
      // A pipe can be written only once.
      if (!path || statSync(path, { throwIfNoEntry: false })?.isFile() === false) continue;
      prepareOutput(path, flags.force, REPORT_KINDS[flag]);
      write(path, message);
    } catch {
      // Whatever is wrong with the path is told of by the gate's own error.
    }
  }
}
