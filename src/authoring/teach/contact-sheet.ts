import { join } from 'node:path';
import { groupBy } from '../../core/lists.ts';
import { DigitReader, type Font, numberValue, type Sample, spread } from '../../vision/digits/index.ts';
import { type SheetSection, writeCropSheet } from '../crop-sheet.ts';

const FILE = 'contact-sheet.png';
const VALUES_A_GROUP = 60;

/** One crop for each value in a group, captioned with what the font reads there. */
function sectionOf(reader: DigitReader, group: string, samples: readonly Sample[]): SheetSection {
  const read = [...groupBy(samples, ({ text }) => text).values()].flatMap((same) => {
    const { image } = same[same.length >> 1];
    const { text } = reader.read(image, group);
    return text === null ? [] : [{ image, caption: text }];
  });
  read.sort((a, b) => numberValue(a.caption) - numberValue(b.caption));
  return { heading: group, crops: spread(read, VALUES_A_GROUP) };
}

/** A picture in which a person can check a font that was taught with no labels. Returns its path. */
export async function writeContactSheet(fontDir: string, samples: readonly Sample[], font: Font): Promise<string> {
  const reader = new DigitReader(font);
  const groups = [...groupBy(samples, (sample) => sample.group ?? sample.field)];
  const path = join(fontDir, FILE);
  await writeCropSheet(
    path,
    groups.map(([group, members]) => sectionOf(reader, group, members)),
  );
  return path;
}
