import { mkdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { profileJsonSchema } from '../../scripts/profile-schema.ts';
import { readSamples } from '../../src/authoring/teach/from-samples.ts';
import { formatCsv, parseCsv } from '../../src/files/csv.ts';
import { readJson } from '../../src/files/json.ts';
import { readText } from '../../src/files/text.ts';
import { loadProfile } from '../../src/host/load-bot.ts';
import { readSeries } from '../../src/kits/tables/backtest/sources.ts';
import { editProfile } from '../../src/profile/edit.ts';
import { expectedValue, matchFields, readLabels } from '../../src/recording/labels.ts';
import { writePng } from '../../src/vision/image-file.ts';
import { ROOT, scratch } from '../support/cli.ts';
import { grey } from '../support/footage.ts';

function saved(name: string, content: string | Buffer) {
  const dir = join(scratch(), '-my game #1 游戏');
  mkdirSync(dir);
  writeFileSync(join(dir, name), content);
  return join(dir, name);
}

const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const fullWidth = (text: string) =>
  text.replace(/[a-z\d]/gi, (char) => String.fromCharCode(char.charCodeAt(0) + 0xfee0));

const TEXT_FORMS: Record<string, (text: string) => string | Buffer> = {
  'no change': (text) => text,
  'a BOM': (text) => `\ufeff${text}`,
  'UTF-16': (text) => utf16(`\ufeff${text}`),
  'UTF-16 with no BOM': utf16,
  'big-endian UTF-16': (text) => utf16(`\ufeff${text}`).swap16(),
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'blank lines': (text) => `\n${text.replaceAll('\n', '\n  \n\n')}`,
};

const eachLine = (change: (line: string) => string) => (text: string) => text.replace(/.+/g, change);
const CSV_FORMS: typeof TEXT_FORMS = {
  ...TEXT_FORMS,
  semicolons: (text) => `sep=;\n${text.replaceAll(',', ';')}`,
  tabs: (text) => text.replaceAll(',', '\t'),
  'stray spaces': (text) => text.replaceAll(',', ' ,\u00a0'),
  'capital headings': (text) => text.replace(/.+/, (header) => header.toUpperCase().replaceAll('_', ' ')),
  'a title': (text) => `Monday's "best, game\nExported;2026\n\n${text}`,
  'rows of bare separators': (text) => `${text},\n,,,\n`,
  'every cell quoted': (text) => text.replace(/[^,\n]+/g, '"$&"'),
  'columns reversed': eachLine((line) => line.split(',').reverse().join(',')),
  'notes with a stray quote': eachLine((line) => `${line},a 5" screen`),
  'notes of two lines': (text) => text.replace('\n', ',note\n').replace(/(?<=\n.+)\n/g, ',"one\ntwo"\n'),
  'a code fence': (text) => `\`\`\`csv\n${text}\`\`\`\n`,
  'a repeated header': (text) => `${text}${text.split('\n')[0]}\n`,
  'full-width letters': (text) => text.replace(/(?<=,)[^,\n]+/g, fullWidth),
};

describe('labels', () => {
  const HEADER = 'field,from_ms,to_ms,value\n';
  const CLEAN = `${HEADER}timer,0,500,12\ntimer,500,1500,1200\ntimer,1500,2000,none\n`;
  const read = (content: string | Buffer) =>
    matchFields(readLabels(saved('labels.csv', content)), ['timer']).map(
      (label) => `${label.fromMs} ${label.toMs} ${expectedValue(label, 'number')}`,
    );
  const semicolons = CLEAN.replaceAll(',', ';');

  it.each(
    Object.entries({
      ...CSV_FORMS,
      capitals: (text: string) => text.toUpperCase(),
      'decimal commas': () => semicolons.replaceAll('1500', '1500,0'),
      'thousands commas': (text: string) => text.replace(/(\d)(\d00)/g, '"$1,$2"'),
      'thousands points': () => semicolons.replace(/(\d)(\d00)/g, '$1.$2'),
      'thousands spaces': (text: string) => text.replace(/(\d)(\d00)/g, '$1\u202f$2'),
      exponents: (text: string) => text.replaceAll('1500', '1.5E+03').replace('1200', '1.2e3'),
      units: (text: string) => text.replace('from_ms', 'From (ms)').replaceAll('1500', '1500 ms'),
      'mm:ss and leading zeros': (text: string) => text.replace(',12\n', ',012\n').replace('1200', '20:00'),
    }),
  )('read the same with %s', (_, form) => {
    expect(read(form(CLEAN))).toEqual(['0 500 12', '500 1500 1200', '1500 2000 null']);
  });

  it.each([
    ['timer;33,333;66,667;1,250\ntimer;66,667;100;0,5', ['33.333 66.667 1.25', '66.667 100 0.5']],
    ['timer;0;1,200;1,200,000', ['0 1200 1200000']],
  ])('take the meaning of a mark from the rest of the file: %s', (rows, expected) => {
    expect(read(`${HEADER.replaceAll(',', ';')}${rows}`)).toEqual(expected);
  });

  it.each([
    [`${CLEAN}timr,0,1,2`, /labels\.csv:5: this bot has no field "timr"\nDid you mean "timer"\?/],
    [`${CLEAN}timer,5,5,2`, /:5: to_ms \(5\) is not after/],
    [`${CLEAN}timer,soon,5,2`, /:5: from_ms is "soon"/],
    [`${CLEAN}timer,0,2.500,2`, /:5: "2.500" could be thousands or a fraction\nWrite 2500 or 2.5000/],
    [`${semicolons}timer;0;33,333;2`, /:5: "33,333" could be thousands or a fraction/],
    [`${CLEAN}timer,0,5,`, /:5: the value is empty/],
    [`${CLEAN},0,5,2`, /:5: the field is empty/],
    [`${CLEAN}timer,0,5,1,200`, /:5: the row has 5 cells/],
    [`${CLEAN}timer,0,5,twelve`, /:5: the value is "twelve"/],
    [`${CLEAN}\ntimer,0,5,"2\ntimer,5,9,3`, /:6: the quotes in this row do not pair up/],
    [`${CLEAN}\x1b[2Jtimer,0,5,2`, /:5: this bot has no field "\\x1b\[2Jtimer"/],
    [`Title\n${CLEAN.replace('to_ms', 'until')}`, /:2: the header has no "to_ms" column/],
    [CLEAN.replace('value', 'value,Value'), /:1: the header has more than one "value" column/],
    ['', /labels\.csv: it is empty/],
    ['PK\x03\x04', /this is a workbook/],
  ])('refuse %j with the place and the cause', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  it('are refused past the limits on lines, line length and size', () => {
    expect(() => read(HEADER + 'x\n'.repeat(500_000))).toThrow(/over 500000 lines/);
    expect(() => read(HEADER + 'x'.repeat(1_000_001))).toThrow(/:2: the line has over 1000000 characters/);
    const path = saved('labels.csv', CLEAN);
    truncateSync(path, 64 * 2 ** 20 + 1);
    expect(() => readLabels(path)).toThrow(/over the limit of 64 MB/);
  });
});

describe('a sample list', () => {
  const CLEAN = 'file,value\ncrops/1.png,120\ncrops/2.png,36438\ncrops/1.png,none\n';
  async function read(content: string | Buffer) {
    const path = saved('samples.csv', content);
    mkdirSync(join(dirname(path), 'crops'));
    for (const [at, name] of ['1', '2', 'é'].entries())
      await writePng(join(dirname(path), `crops/${name}.png`), grey({ width: at + 1, height: 1 }, 0));
    return (await readSamples(path)).map(({ image, text }) => `${image.width} ${text}`);
  }

  it.each(
    Object.entries({
      ...CSV_FORMS,
      backslashes: (text: string) => text.replaceAll('/', '\\'),
      'whole numbers as fractions': (text: string) => text.replace(/\d$/gm, '$&.0'),
      'thousands commas': (text: string) => text.replace('36438', '"36,438"'),
    }),
  )('reads the same with %s', async (_, form) => {
    expect(await read(form(CLEAN))).toEqual(['1 120', '2 36438', '1 null']);
  });

  it('keeps what the crop shows, and finds a name in Windows-1252 or with a separate accent', async () => {
    expect(await read(Buffer.from('file,value\ncrops/é.png,0120\ncrops/é.png,12.0', 'latin1'))).toEqual([
      '3 0120',
      '3 12.0',
    ]);
    expect(await read('file,value\ncrops/e\u0301.png,12.345')).toEqual(['3 12.345']);
    expect(await read('file;value\ncrops/1.png;1,5')).toEqual(['1 1.5']);
  });

  it('names the line of a missing crop and of a number that could be two', async () => {
    await expect(read(`${CLEAN}Total,36558`)).rejects.toThrow(/samples\.csv:5: there is no file "Total"/);
    await expect(read('file;value\ncrops/1.png;36.438')).rejects.toThrow(/:2: "36.438" could be thousands/);
  });
});

it('Windows-1252 keeps its own marks, which Latin-1 lacks', () => {
  expect(readText(saved('notes.txt', Buffer.from([0x80, 0x92, 0x96, 0xe9])))).toBe('€’–é');
});

it.each([
  ['starts as a picture file does', 'BMW race\nfield,value\n', 'utf8'],
  ['ends in the zeros that a power cut leaves', `${'{"round":1}\n'.repeat(50)}${'\0'.repeat(300)}`, 'utf8'],
  ['has one accent, far down', `${'timer,0,500,12\n'.repeat(20_000)}screen,0,5,menú\n`, 'utf8'],
  ['has one accent, in Windows-1252', 'field,value\nscreen,Køb\n', 'latin1'],
])('a text that %s is read as it was written', (_, text, encoding) => {
  expect(readText(saved('notes.txt', Buffer.from(text, encoding)))).toBe(text);
});

describe('a backtest CSV', () => {
  const CLEAN = 'id,sequence\n1,BPT\n2,PPB\n';
  const read = async (content: string | Buffer) =>
    (await readSeries(saved('shoes.CSV', content), undefined)).map((rounds) =>
      rounds.map(({ winner }) => winner).join(''),
    );

  it.each(
    Object.entries({
      ...CSV_FORMS,
      'lower case and spaces': (text: string) => text.replace('BPT', 'b p t'),
      'one column': (text: string) => text.replace(/^\w+,/gm, ''),
      'a totals row': (text: string) => `${text}Total,\n`,
    }),
  )('reads the same with %s', async (_, form) => {
    expect(await read(form(CLEAN))).toEqual(['BPT', 'PPB']);
  });

  it('names the line of a stray letter', async () => {
    await expect(read(`${CLEAN}3,BXP`)).rejects.toThrow(/:4: the sequence has "X" at position 2/);
  });
});

describe('a profile', () => {
  const CLEAN = `{
  "version": 1,
  "bot": "fishing",
  "size": { "width": 800, "height": 450 },
  "cast": { "click": { "x": 1, "y": 2 }, "button": "right" },
  "biteRule": "motion",
  "matchThreshold": 0.6
}
`;
  const read = async (content: string | Buffer) =>
    (await loadProfile(dirname(saved('profile.json', content)))).settings;
  const commented = `// Monday\n${CLEAN.replace('0.6', '0.6, /* tuned */').replace('450', '450,')}`;

  it.each(
    Object.entries({
      ...TEXT_FORMS,
      'comments and trailing commas': () => commented,
      'keywords in capitals, with spaces': (text: string) =>
        text.replace(/fishing|right|motion/g, (word) => ` ${word.toUpperCase()} `),
      'whole numbers as fractions': (text: string) => text.replace(/ \d+(?=[, ])/g, '$&.0'),
    }),
  )('reads the same with %s', async (_, form) => {
    const expected = { bot: 'fishing', size: { width: 800 }, cast: { button: 'right' }, biteRule: 'motion' };
    expect(await read(form(CLEAN))).toMatchObject({ ...(await read(CLEAN)), ...expected, matchThreshold: 0.6 });
  });

  it.each([
    ['matchThreshold', 'match_treshold', /:7: "match_treshold" is not a known key\nDid you mean "matchThreshold"\?/],
    ['"button"', '"buton"', /:5: "cast.buton" is not a known key\nDid you mean "button"\?/],
    ['"bot"', '"Bot"', /"bot" is missing\nDid you mean "bot" for "Bot"\?/],
    ['"biteRule"', '"url"', /:6: "url" is not a known key\nIt belongs inside "page"/],
    ['motion', 'moton', /:6: "biteRule" cannot be "moton"\nDid you mean "motion"\?/],
    ['0.6', '0,6', /:7: this is not valid JSON.*\nWrite a number as in 1200.5/],
    ['0.6', '"0.6"', /:7: "matchThreshold" is wrong.*\nWrite it without quotes/],
    ['"motion"', '“motion”', /:6: .*\nPut keys and text in straight double quotes/],
    ['"biteRule"', '"matchThreshold"', /:7: "matchThreshold" is given twice/],
    ['800, "height": 450', '16000, "height": 16000', /:4: "size" is wrong.*at most 16384 pixels a side/],
    ['0.6', '['.repeat(100), /:7: it nests over 64 deep/],
  ])('with %s as %s is refused with the line and a way out', async (from, to, message) => {
    await expect(read(CLEAN.replace(from, to))).rejects.toThrow(message);
  });

  it('can be edited in any of those forms, and keeps its comments', async () => {
    const path = saved('profile.json', utf16(`\ufeff${commented.replaceAll('\n', '\r\n')}`));
    editProfile(path, [{ keys: ['page', 'url'], value: 'https://example.com/' }]);
    expect((await loadProfile(dirname(path))).settings).toEqual({
      ...(await read(CLEAN)),
      page: { capture: 'auto', url: 'https://example.com/' },
    });
    expect(readFileSync(path, 'utf8')).toMatch(/Monday.*tuned/s);
  });

  it('has a published schema that is in step with the code (run `npm run schema`)', async () => {
    const published = JSON.parse(readFileSync(join(ROOT, 'profile.schema.json'), 'utf8'));
    expect(published).toEqual(JSON.parse(JSON.stringify(await profileJsonSchema())));
    const schema = z.fromJSONSchema(published);
    for (const name of ['tables', 'monitor', 'fishing', 'moles'])
      expect(schema.safeParse(readJson(join(ROOT, 'templates', name, 'profile.json'))).error).toBeUndefined();
    for (const wrong of [{ matchTreshold: 1 }, { matchThreshold: 2 }, { version: 3 }, { bot: 'tables' }])
      expect(schema.safeParse({ ...JSON.parse(CLEAN), ...wrong }).success).toBe(false);
  });
});

describe('an exported cell', () => {
  const CELLS = ['=1+1', '@a', '-5', '-0:05', ' +a', '＝1', 'a;=b', 'a,"b"', "'quoted"];

  it('cannot become a formula', () => {
    expect(formatCsv([[...CELLS, -5, null]])).toBe(`'=1+1,'@a,-5,'-0:05,' +a,'＝1,"a;'=b","a,""b""",'quoted,-5,\n`);
  });

  it('is read back as it was', () => {
    const { rows } = parseCsv('out.csv', formatCsv([['text'], ...CELLS.map((cell) => [cell])]), ['text']);
    expect(rows.map(({ cells }) => cells.text)).toEqual(CELLS.map((cell) => cell.trim()));
  });
});
