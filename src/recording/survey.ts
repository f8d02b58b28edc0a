import type { Position } from './journal.ts';
import { damaged, readJournal, recordLength } from './journal.ts';

export interface Survey {
  /** When each frame was taken, counted from the first. */
  times: Float64Array;
  firstMs: number;
  checkpoints: { ms: number; at: Position }[];
  /** The number of the last line that can be used. */
  lastLine: number;
  closed: boolean;
  /** Frames that have a line, and whose record is cut or gone. */
  framesLost: number;
  isPlayed: boolean;
  wasActedOn: boolean;
  wasReloaded: boolean;
}

/** Checks every line, and builds the index that seeking uses. */
export function survey(journalPath: string, framesBytes: number): Survey {
  const times: number[] = [];
  const found: Omit<Survey, 'times' | 'firstMs'> = {
    checkpoints: [],
    lastLine: 0,
    closed: false,
    framesLost: 0,
    isPlayed: false,
    wasActedOn: false,
    wasReloaded: false,
  };
  let clockMs = 0;
  for (const { line, at } of readJournal(journalPath)) {
    if (at.framesOffset + recordLength(line) > framesBytes) {
      found.closed = false;
      if ('input' in line && line.input.kind === 'frame') found.framesLost++;
      continue;
    }
    found.lastLine = at.line;
    found.closed = 'end' in line;
    if ('checkpoint' in line) found.checkpoints.push({ ms: line.checkpoint.ms, at });
    if (!('input' in line)) continue;
    const { input } = line;
    if (input.ms < clockMs)
      throw damaged(`${journalPath}:${at.line}`, `time goes back from ${clockMs} to ${input.ms} ms`);
    clockMs = input.ms;
    found.isPlayed ||= input.kind.startsWith('user');
    found.wasActedOn ||= input.kind === 'actionResult' && input.status !== 'watched';
    found.wasReloaded ||= input.kind === 'command' && input.reloaded?.changed === true;
    if (input.kind === 'frame') times.push(input.ms - input.ageMs);
  }
  return { ...found, firstMs: times[0], times: Float64Array.from(times, (ms) => ms - times[0]) };
}
