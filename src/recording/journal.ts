import { closeSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import type { Effect, FrameInput, Json, SignalInput, Value } from '../core/bot.ts';
import { InputError } from '../core/errors.ts';
import { unreadableFile } from '../files/text.ts';
import { isJournalLine } from './journal-shape.ts';

export type Values = Record<string, Value | null>;

/** What a bot made of one input. `readings` holds only those that differ from the frame before. */
export interface StepResult {
  readings?: Values;
  effects?: Effect[];
  stateHash: string;
}

/** One line. `bytes` is the length of the line's record in the frame file, where records are in the same order. */
export type JournalLine =
  | { input: SignalInput | Omit<FrameInput, 'frame'>; bytes?: number }
  | { result: StepResult }
  | { checkpoint: { ms: number; state?: Json; readings?: Values }; bytes: number }
  | { end: true };

/** A place in a recording. */
export interface Position {
  line: number;
  journalOffset: number;
  framesOffset: number;
}

export const START: Position = { line: 1, journalOffset: 0, framesOffset: 0 };

const CHUNK_BYTES = 1 << 16;
const MAX_LINE_BYTES = 16 << 20;
const CHECKSUM_LENGTH = ',"crc":"00000000"}'.length;
const NEWLINE = 0x0a;

export function checksum(data: string | Uint8Array): string {
  return crc32(data).toString(16).padStart(8, '0');
}

export function hashState(state: unknown): string {
  return checksum(JSON.stringify(state ?? null));
}

export function formatLine(line: JournalLine): string {
  const body = JSON.stringify(line).slice(0, -1);
  return `${body},"crc":"${checksum(body)}"}\n`;
}

export function damaged(where: string, cause: string): InputError {
  return new InputError(where, cause, 'The recording is damaged. Restore it from a copy, or record it again.');
}

function parseLine(text: string, where: () => string): JournalLine {
  const expected = text.slice(-10, -2);
  const found = checksum(text.slice(0, -CHECKSUM_LENGTH));
  if (!text.endsWith(`,"crc":"${found}"}`)) {
    if (!/^[\da-f]{8}$/.test(expected)) throw damaged(where(), 'the line does not end in a checksum');
    throw damaged(where(), `the line's checksum should be "${expected}" and is "${found}"`);
  }
  try {
    const line: unknown = JSON.parse(text);
    if (isJournalLine(line)) return line as JournalLine;
  } catch {
    // Reported below, like any other line that is not the journal's.
  }
  throw damaged(where(), 'this is not a journal line');
}

/** Yields each whole line with its place, holding one chunk in memory. A last line with no end is left out. */
export function* readJournal(path: string, from: Position = START): Generator<{ line: JournalLine; at: Position }> {
  const descriptor = openFile(path);
  try {
    let at = from;
    let pending = Buffer.alloc(0);
    for (;;) {
      const end = pending.indexOf(NEWLINE);
      if (end >= 0) {
        // Trimming drops the carriage return that a git checkout may have added.
        const line = parseLine(pending.toString('utf8', 0, end).trimEnd(), () => `${path}:${at.line}`);
        yield { line, at };
        pending = pending.subarray(end + 1);
        const framesOffset = at.framesOffset + recordLength(line);
        at = { line: at.line + 1, journalOffset: at.journalOffset + end + 1, framesOffset };
        continue;
      }
      if (pending.length > MAX_LINE_BYTES) throw damaged(`${path}:${at.line}`, 'the line is over 16 MB long');
      const chunk = Buffer.allocUnsafe(Math.max(CHUNK_BYTES, pending.length));
      const count = readSync(descriptor, chunk, 0, chunk.length, at.journalOffset + pending.length);
      if (count === 0) return;
      pending = Buffer.concat([pending, chunk.subarray(0, count)]);
    }
  } finally {
    closeSync(descriptor);
  }
}

export function recordLength(line: JournalLine): number {
  return 'input' in line || 'checkpoint' in line ? (line.bytes ?? 0) : 0;
}

export function openFile(path: string): number {
  try {
    return openSync(path, 'r');
  } catch (error) {
    throw unreadableFile(path, error);
  }
}
