import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { readCsv } from '../../files/csv.ts';
import { NumberStyle, withoutIdleZeros } from '../../files/numbers.ts';
import { folded } from '../../files/text.ts';
import { NONE } from '../../recording/labels.ts';
import type { Sample } from '../../vision/digits/index.ts';
import { readImage } from '../../vision/image-file.ts';
import { type Taught, teachAndSave } from './taught.ts';

/** A list may come from Windows, with backslashes, or from macOS, which stores accents apart from their letters. */
function cropPath(csvPath: string, file: string, where: string): string {
  const names = [file, file.normalize('NFC'), file.normalize('NFD')];
  const found = names.map((name) => resolve(dirname(csvPath), name.replaceAll('\\', '/'))).find(existsSync);
  if (found) return found;
  const encoding = /[^ -~]/.test(file) ? ' If the name looks garbled, save the list as "CSV UTF-8".' : '';
  throw new InputError(where, `there is no file "${file}"`, `Give its path from the list's own folder.${encoding}`);
}

/** Reads a CSV of `file,value`, with paths relative to it. */
export async function readSamples(csvPath: string): Promise<Sample[]> {
  const { rows, delimiter } = readCsv(csvPath, ['file', 'value']);
  if (rows.length === 0) throw new InputError(csvPath, 'it lists no crops', 'Add a row of file,value for each crop.');
  const values = withoutIdleZeros(rows.map(({ cells }) => cells.value));
  const style = new NumberStyle(delimiter, values);
  // A value is written as its crop shows it, so a timer's 12.345 cannot be asked to change.
  if (delimiter === ',') style.assume('.', 'decimal');
  const samples: Sample[] = [];
  for (const [at, { cells, where }] of rows.entries()) {
    if (!cells.file || !cells.value) {
      const cause = `the ${cells.file ? 'value' : 'file'} is empty`;
      throw new InputError(where, cause, `Give the crop's file and the number in it, or "${NONE}".`);
    }
    const text = folded(cells.value) === NONE ? null : (style.plain(values[at], where) ?? values[at].normalize('NFKC'));
    const image = await readImage(cropPath(csvPath, cells.file, where));
    samples.push({ field: 'number', image, text, where: `${where} (${cells.file})` });
  }
  return samples;
}

export async function teachFromSamples(csvPath: string, fontDir: string): Promise<Taught> {
  return teachAndSave(await readSamples(csvPath), { source: csvPath, fontDir, taughtFrom: [] });
}
