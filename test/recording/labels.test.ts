import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { formatCsv } from '../../src/files/csv.ts';
import { expectedValue, matchFields, readLabels } from '../../src/recording/labels.ts';
import { scratch } from '../support/cli.ts';

const CLEAN = 'field,from_ms,to_ms,value\ntable1.timer,0,1500,12\ntable1.timer,1500,2000,none\n';

function read(content: string | Buffer) {
  const path = join(scratch(), 'labels.csv');
  writeFileSync(path, content);
  return matchFields(readLabels(path), ['table1.timer']).map((label) => [
    label.field,
    label.fromMs,
    label.toMs,
    expectedValue(label, 'number'),
  ]);
}

describe('labels', () => {
  it.each(
    Object.entries({
      'a BOM and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
      'UTF-16 with tabs': Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le'),
      'semicolons and decimal commas': CLEAN.replaceAll(',', ';').replaceAll('1500', '1500,0'),
      'capitals and spaces': CLEAN.toUpperCase().replaceAll(',', ' , '),
      'a title and blank rows': `Monday's game\n\n${CLEAN.replace('12\n', '12\n,,,\n\n')}`,
      'thousands separators and mm:ss': CLEAN.replaceAll('1500', '"1,500"').replace(',12', ',0:12'),
      'other columns, in another order':
        'value,note,to_ms,from_ms,field\n012,x,1500,0,table1.timer\nnone,,2000,1500,table1.timer',
    }),
  )('read the same with %s', (_, content) => {
    expect(read(content)).toEqual([
      ['table1.timer', 0, 1500, 12],
      ['table1.timer', 1500, 2000, null],
    ]);
  });

  it.each([
    ['table1.timr,0,1,2', /labels\.csv:4: this bot has no field "table1\.timr"\nDid you mean "table1\.timer"\?/],
    ['table1.timer,5,5,2', /:4: to_ms \(5\) is not after/],
    ['table1.timer,soon,5,2', /:4: from_ms is "soon"/],
    ['table1.timer,0,2.500,2', /:4: .*could be thousands or a fraction/],
    ['table1.timer,0,5,', /:4: the value is empty/],
    ['table1.timer,0,5,1,200', /:4: the row has 5 cells/],
    ['table1.timer,0,5,twelve', /:4: the value is "twelve"/],
  ])('refuse %s by its line', (row, message) => {
    expect(() => read(CLEAN + row)).toThrow(message);
  });
});

it('an exported cell cannot become a formula', () => {
  expect(formatCsv([['=1+1', '@a', '-5', -5, 'a,"b"', null]])).toBe(`'=1+1,'@a,-5,-5,"a,""b""",\n`);
});
