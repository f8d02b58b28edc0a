import { crc32 } from 'node:zlib';
import type { Random } from '../../src/core/random.ts';
import { formatLine } from '../../src/recording/journal.ts';

const NUMBERS = [0, -1, 1, 2, 0.5, 1e-9, 7, 255, 4096, 16_384, 65_535, 2 ** 31, 1e13, 2 ** 53, -1e300, 1e300];
const TEXTS = [
  '',
  ' ',
  '.',
  '..',
  '../x',
  'font',
  'a.js',
  '__proto__',
  'constructor',
  'none',
  '\0',
  '游',
  'B'.repeat(5000),
];
const SHAPES = [null, true, [], {}, [[]], [null], { length: 1e9 }, { toString: 1 }];
const MARKS = [
  ...'",;\t\r\n\0-.:e[{\\',
  '""',
  '\ufeff',
  '/*',
  '1e99',
  '9'.repeat(400),
  '['.repeat(20_000),
  ' '.repeat(50_000),
];

/** Damage as disks and transfers do it. */
export function mutateBytes(bytes: Buffer, random: Random): Buffer {
  const at = random.integer(0, Math.max(0, bytes.length - 1));
  const end = at + random.pick([1, 2, 16, 500]);
  const splice = (middle: Uint8Array, resume: number) =>
    Buffer.concat([bytes.subarray(0, at), middle, bytes.subarray(resume)]);
  return random.pick([
    () => splice(Uint8Array.of(bytes[at] ^ (1 << random.integer(0, 7))), at + 1),
    () => splice(Buffer.alloc(end - at, random.pick([0, 255])), end),
    () => splice(Buffer.alloc(0), end),
    () => splice(bytes.subarray(at, end), at),
    () => splice(Buffer.from(random.pick(MARKS)), at),
    () => bytes.subarray(0, at),
  ])();
}

function slotsIn(holder: object): [holder: object, key: string][] {
  return Object.entries(holder).flatMap(([key, value]) => [
    [holder, key],
    ...(value && typeof value === 'object' ? slotsIn(value) : []),
  ]);
}

/** Changes one value and leaves the JSON valid, so that it gets past the parser. */
export function mutateValue(root: object, random: Random): void {
  const slots = slotsIn(root);
  if (slots.length === 0) return;
  const [holder, key] = random.pick(slots);
  const [otherHolder, otherKey] = random.pick(slots);
  const old = holder[key];
  const ofItsType = () =>
    typeof old === 'number' ? random.pick([...NUMBERS, old + 1, old * 9, -old]) : random.pick(TEXTS);
  if (random.chance(0.1)) Array.isArray(holder) ? holder.splice(Number(key), 1) : delete holder[key];
  else
    holder[key] = structuredClone(
      random.pick([ofItsType, ofItsType, ofItsType, () => random.pick(SHAPES), () => otherHolder[otherKey]])(),
    );
}

export function mutateJson(bytes: Buffer, random: Random): Buffer {
  if (random.chance(0.2)) return mutateBytes(bytes, random);
  const content = JSON.parse(String(bytes));
  do mutateValue(content, random);
  while (random.chance(0.3));
  return Buffer.from(JSON.stringify(content));
}

export function mutateCsv(bytes: Buffer, random: Random): Buffer {
  const rows = String(bytes)
    .split('\n')
    .map((line) => line.split(','));
  do {
    const row = random.pick(random.chance(0.9) ? rows.slice(1, -1) : rows);
    row[random.integer(0, row.length - 1)] = String(
      random.pick(random.pick([NUMBERS, TEXTS, MARKS, random.pick(rows), ['1,200', '1.200', '1:75', '-0:05']])),
    );
  } while (random.chance(0.4));
  const text = rows.map((row) => row.join(random.chance(0.01) ? ';' : ',')).join('\n');
  const saved = Buffer.from(
    random.chance(0.3) ? text.replaceAll(',', ';') : text,
    random.pick(['utf8', 'utf8', 'utf16le']),
  );
  return random.chance(0.3) ? mutateBytes(saved, random) : saved;
}

const linesOf = (journal: Buffer) =>
  String(journal)
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Changes lines and makes their checksums right again, as only another program would. */
export function forgeJournal(journal: Buffer, random: Random): Buffer {
  const lines = linesOf(journal).map(({ crc, ...line }) => line);
  do {
    if (random.chance(0.15))
      lines.splice(random.integer(0, lines.length - 1), random.integer(0, 1), structuredClone(random.pick(lines)));
    else mutateValue(random.chance(0.3) ? lines[0] : random.pick(lines), random);
  } while (random.chance(0.3));
  return Buffer.from(lines.map(formatLine).join(''));
}

/** The same for one record of the frame file, most often in its header and slots. */
export function forgeFrames(frames: Buffer, random: Random): Buffer {
  const forged = Buffer.from(frames);
  const records: Buffer[] = [];
  for (let at = 0; at < forged.length; at += records.at(-1).length)
    records.push(forged.subarray(at, at + forged.readUInt32LE(at + 4)));
  const record = random.pick(records);
  do {
    const at = random.integer(8, Math.min(record.length - 2, random.pick([16, 60, 400, record.length])));
    if (random.chance(0.5)) record[at] ^= 1 << random.integer(0, 7);
    else record.writeUInt16LE(random.pick([0, 1, 2, 255, 2048, 8192, 16_384, 65_534, 65_535]), at);
  } while (random.chance(0.4));
  record.writeUInt32LE(crc32(record.subarray(4)), 0);
  return forged;
}
