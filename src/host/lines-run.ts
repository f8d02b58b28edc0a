// Turns V8's counts for a compiled module into the lines of its sources.
import type { Profiler } from 'node:inspector';
import type { SourceMap } from 'node:module';

export interface SourceLine {
  path: string;
  line: number;
  hasRun: boolean;
}

/** What is only the frame of a statement. */
const NO_CODE = /^[\s{}()[\];,]*(else|finally|try|catch.*\{)?[\s{}]*$|^\s*\/\//;

/** A line has not run if its start did not, or if a call on it did not, as in a one-line `if` or handler. */
export function linesRun(code: string, map: SourceMap, scripts: Profiler.ScriptCoverage[]): SourceLine[] {
  const hasRun = new Uint8Array(code.length);
  for (const { functions } of scripts) {
    const own = new Uint8Array(code.length);
    // An inner range has the last word.
    const ranges = functions
      .flatMap(({ ranges }) => ranges)
      .sort((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
    for (const { startOffset, endOffset, count } of ranges) own.fill(Math.min(1, count), startOffset, endOffset);
    for (const [at, ran] of own.entries()) hasRun[at] |= ran;
  }
  const lines = new Map<string, SourceLine>();
  let start = 0;
  for (const [row, text] of code.split('\n').entries()) {
    const columns = NO_CODE.test(text)
      ? []
      : [text.search(/[^\s}]/), ...Array.from(text.matchAll(/[\w$]+\(/g), ({ index }) => index)];
    for (const column of columns) {
      const origin = map.findEntry(row, column);
      // esbuild's own helpers come from no source.
      if (!('originalSource' in origin) || origin.generatedLine !== row) continue;
      const [path, line] = [origin.originalSource, origin.originalLine + 1];
      const key = `${path}:${line}`;
      lines.set(key, { path, line, hasRun: hasRun[start + column] === 1 && lines.get(key)?.hasRun !== false });
    }
    start += text.length + 1;
  }
  return [...lines.values()].sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
}
