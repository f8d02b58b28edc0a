// The crops that teaching with no labels is not sure of, as a list for a person to fill in.
import { createHash } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import type { Image } from '../../core/image.ts';
import { formatCsv, readCsv } from '../../files/csv.ts';
import { writeAllOrNothing } from '../../files/durable.ts';
import { folded } from '../../files/text.ts';
import { NONE } from '../../recording/labels.ts';
import { cleanNumberText, type Sample } from '../../vision/digits/index.ts';
import { encodePng } from '../../vision/image-file.ts';

const [LIST, FOLDER] = ['unsure.csv', 'unsure'];

/** A crop is known again by its pixels. */
export const questionFile = ({ width, data }: Image): string =>
  `${FOLDER}/${createHash('sha256').update(`${width} `).update(data).digest('hex').slice(0, 12)}.png`;

/** The values that a person has typed, by each crop's file. */
export function readAnswers(fontDir: string): Map<string, string | null> {
  const path = join(fontDir, LIST);
  const rows = existsSync(path) ? readCsv(path, ['file', 'value']).rows : [];
  const answers = rows.flatMap(({ cells: { file, value }, where }): [string, string | null][] => {
    const text = cleanNumberText(value.normalize('NFKC'));
    if (text !== null || folded(value) === NONE) return [[file, text]];
    if (value === '') return [];
    throw new InputError(
      where,
      `"${value}" is not a number`,
      `Write it as it is shown, or "${NONE}", or leave it empty.`,
    );
  });
  return new Map(answers);
}

/** Lists the new questions after those that were answered. Returns the list's path. */
export async function writeQuestions(
  fontDir: string,
  unsure: readonly Sample[],
  answers: Map<string, string | null>,
): Promise<string> {
  const path = join(fontDir, LIST);
  if (unsure.length + answers.size === 0) {
    for (const name of [LIST, FOLDER]) rmSync(join(fontDir, name), { force: true, recursive: true });
    return path;
  }
  const crops: [string, Buffer][] = [];
  for (const { image } of unsure) crops.push([join(fontDir, questionFile(image)), await encodePng(image)]);
  const rows = [
    ...[...answers].map(([file, text]) => [file, text ?? NONE, '']),
    ...unsure.map(({ image, where = '' }) => [questionFile(image), '', where]),
  ];
  writeAllOrNothing([...crops, [path, formatCsv([['file', 'value', 'from'], ...rows])]]);
  return path;
}
