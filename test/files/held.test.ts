// On Windows a file that is open without FILE_SHARE_DELETE cannot be replaced, which Node reports as EPERM.
// See dwShareMode in learn.microsoft.com/windows/win32/api/fileapi/nf-fileapi-createfilew.
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { writeDurably } from '../../src/files/durable.ts';
import { DiskGuard } from '../../src/live/session/disk-guard.ts';
import { refuseIfLocked, takeLock } from '../../src/recording/writer-lock.ts';
import { scratch } from '../support/cli.ts';

const holder = vi.hoisted(() => ({ path: '', tries: 0, refusals: 0 }));

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  const renameSync = (from: string, to: string) => {
    if (to === holder.path && holder.tries++ < holder.refusals)
      throw Object.assign(new Error('EPERM: operation not permitted, rename'), { code: 'EPERM' });
    fs.renameSync(from, to);
  };
  return { ...fs, renameSync };
});

function heldFile(refusals: number) {
  const dir = scratch();
  const path = join(dir, 'table_1.json');
  writeFileSync(path, 'old');
  Object.assign(holder, { path, refusals, tries: 0 });
  return { path, contents: () => readdirSync(dir).map((name) => readFileSync(join(dir, name), 'utf8')) };
}

it('a file that a scanner holds for a moment is written', () => {
  const { path, contents } = heldFile(3);
  writeDurably(path, 'new');
  expect(contents()).toEqual(['new']);
});

it('one that a spreadsheet holds loses nothing, ends no run, and is mended once it is free', async () => {
  const { path, contents } = heldFile(Number.POSITIVE_INFINITY);
  const [fail, note] = [vi.fn(), vi.fn()];
  const disk = new DiskGuard(fail, note);
  await disk.attempt(() => writeDurably(path, 'new'));
  const waitedTries = holder.tries;
  await disk.attempt(() => writeDurably(path, 'newer'));
  expect([contents(), holder.tries - waitedTries]).toEqual([['old', 'newer'], 1]);
  expect(fail).not.toHaveBeenCalled();
  expect(note.mock.calls).toEqual([[expect.stringMatching(/another program has it open.*unsaved\.json/)]]);

  holder.refusals = 0;
  writeDurably(path, 'newest');
  expect(contents()).toEqual(['newest']);
});

it("a lock whose process id is now another's does not hold", () => {
  const dir = scratch();
  const release = takeLock(dir);
  expect(() => refuseIfLocked(dir)).toThrow('another process');
  utimesSync(join(dir, 'writer.lock'), 1, 1);
  expect(() => refuseIfLocked(dir)).not.toThrow();
  release();
});
