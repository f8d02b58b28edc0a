import { dirname, resolve } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { readCsv } from '../../files/csv.ts';
import { NONE } from '../../recording/labels.ts';
import type { Sample } from '../../vision/digits/index.ts';
import { readImage } from '../../vision/image-file.ts';
import { type Taught, teachAndSave } from './taught.ts';

/** Reads a CSV of `file,value`, with paths relative to it. */
export async function readSamples(csvPath: string): Promise<Sample[]> {
  const rows = readCsv(csvPath, ['file', 'value']);
  if (rows.length === 0) throw new InputError(csvPath, 'it lists no crops', 'Add a row of file,value for each crop.');
  const samples: Sample[] = [];
  for (const { cells, where } of rows) {
    if (!cells.file || !cells.value) {
      const cause = `the ${cells.file ? 'value' : 'file'} is empty`;
      throw new InputError(where, cause, `Give the crop's file and the number in it, or "${NONE}".`);
    }
    const image = await readImage(resolve(dirname(csvPath), cells.file.replaceAll('\\', '/')));
    const text = cells.value.toLowerCase() === NONE ? null : cells.value;
    samples.push({ field: 'number', image, text, where: `${where} (${cells.file})` });
  }
  return samples;
}

export async function teachFromSamples(csvPath: string, fontDir: string): Promise<Taught> {
  return teachAndSave(await readSamples(csvPath), { source: csvPath, fontDir, taughtFrom: [] });
}
