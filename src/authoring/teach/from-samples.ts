import { existsSync } from 'node:fs';
import { dirname, parse, resolve } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { readCsv } from '../../files/csv.ts';
import { NumberStyle, withoutIdleZeros } from '../../files/numbers.ts';
import { folded } from '../../files/text.ts';
import { NONE } from '../../recording/labels.ts';
import { type Sample, teachFont } from '../../vision/digits/index.ts';
import { readImage } from '../../vision/image-file.ts';
import { saveTaughtFont, type Taught, teachAndSaveClasses } from './taught.ts';

/** A list may come from Windows, with backslashes, or from macOS, which stores accents apart from their letters. */
function cropPath(csvPath: string, file: string, where: string): string {
  const names = [file, file.normalize('NFC'), file.normalize('NFD')];
  const found = names.map((name) => resolve(dirname(csvPath), name.replaceAll('\\', '/'))).find(existsSync);
  if (found) return found;
  const encoding = /[^ -~]/.test(file) ? ' If the name looks garbled, save the list as "CSV UTF-8".' : '';
  throw new InputError(where, `there is no file "${file}"`, `Give its path from the list's own folder.${encoding}`);
}

function readList<Column extends string>(
  csvPath: string,
  columns: readonly Column[],
): ReturnType<typeof readCsv<Column>> {
  const list = readCsv(csvPath, columns);
  if (list.rows.length === 0)
    throw new InputError(csvPath, 'it lists no crops', `Add a row of ${columns} for each crop.`);
  for (const { cells, where } of list.rows) {
    const empty = columns.find((column) => !cells[column]);
    if (empty)
      throw new InputError(where, `the ${empty} is empty`, `Give the crop's file and the number in it, or "${NONE}".`);
  }
  return list;
}

async function sampleOf(csvPath: string, file: string, where: string, text: string | null): Promise<Sample> {
  return { field: 'number', image: await readImage(cropPath(csvPath, file, where)), text, where: `${where} (${file})` };
}

/** Reads a CSV of `file,value`, with paths relative to it. */
export async function readSamples(csvPath: string): Promise<Sample[]> {
  const { rows, delimiter } = readList(csvPath, ['file', 'value']);
  const values = withoutIdleZeros(rows.map(({ cells }) => cells.value));
  const style = new NumberStyle(delimiter, values);
  // A value is written as its crop shows it, so a timer's 12.345 cannot be asked to change.
  if (delimiter === ',') style.assume('.', 'decimal');
  const samples: Sample[] = [];
  for (const [at, { cells, where }] of rows.entries()) {
    const text = folded(cells.value) === NONE ? null : (style.plain(values[at], where) ?? values[at].normalize('NFKC'));
    samples.push(await sampleOf(csvPath, cells.file, where, text));
  }
  return samples;
}

/** The crops of a CSV that needs only `file`. */
export async function readUnlabelled(csvPath: string): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const { cells, where } of readList(csvPath, ['file']).rows)
    samples.push(await sampleOf(csvPath, cells.file, where, null));
  return samples;
}

export async function teachFromSamples(csvPath: string, fontDir: string): Promise<Taught> {
  return saveTaughtFont(teachFont(await readSamples(csvPath)), { source: csvPath, fontDir, taughtFrom: [] });
}

export async function teachClassesFromSamples(csvPath: string, classesFile: string): Promise<Taught> {
  const samples: Sample[] = [];
  for (const { cells, where } of readList(csvPath, ['file', 'value']).rows)
    samples.push(
      await sampleOf(csvPath, cells.file, where, folded(cells.value) === NONE ? null : cells.value.normalize('NFC')),
    );
  return teachAndSaveClasses(parse(classesFile).name, samples, classesFile, []);
}
