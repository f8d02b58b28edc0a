import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { formatCsv } from '../../src/files/csv.ts';
import { readImage, writePng } from '../../src/vision/image-file.ts';
import { bot, ROOT, scratch } from '../support/cli.ts';
import { drawBox, numbersOf, PLAIN } from '../support/number-boxes.ts';

describe('crops', () => {
  const cwd = scratch();
  const teach = (rows: string[][]) => {
    writeFileSync(join(cwd, 'teach.csv'), formatCsv([['file', 'value'], ...rows]));
    return bot(['teach', '--samples', 'teach.csv', '--font', 'font'], { cwd });
  };
  let taught: Awaited<ReturnType<typeof bot>>;

  beforeAll(async () => {
    const texts = numbersOf(30);
    for (const text of [...texts, '0120', 'WIN'])
      await writePng(join(cwd, `${text}.png`), drawBox(text, PLAIN, new Random(1)));
    taught = await teach([...texts.map((text) => [`${text}.png`, text]), ['WIN.png', 'none'], ['0120.png', '0720']]);
  });

  test('teach reports its accuracy and the label that looks wrong', () => {
    expect(taught.code).toBe(0);
    expect(taught.stdout).toMatch(/number +30 .* 96.9% \(0 unread, 1 wrong\)/);
    expect(taught.stdout).toContain('teach.csv:33 (0120.png): labelled 0720, but reads as 0120');
  });

  test('read prints only JSON, and a miss is an answer', async () => {
    const { code, stdout } = await bot(['read', '0120.png', 'WIN.png', '--font', 'font', '--json'], { cwd });
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject([
      { file: '0120.png', value: '0120', score: expect.closeTo(0.95, 1) },
      { file: 'WIN.png', value: null },
    ]);
  });

  test('a font that cannot read back its labels is refused with the failing crops, and the old one is kept', async () => {
    const before = readFileSync(join(cwd, 'font/font.json'), 'utf8');
    const rows = [...numbersOf(30).map((text) => [`${text}.png`, text]), ...Array(3).fill(['WIN.png', '7777'])];
    const { code, stderr } = await teach(rows);
    expect([code, readFileSync(join(cwd, 'font/font.json'), 'utf8')]).toEqual([1, before]);
    expect(stderr).toMatch(
      /never reads back 7777.*failing-crops.png[\s\S]*teach.csv:32 \(WIN.png\): labelled 7777, but unreadable/,
    );
    expect((await readImage(join(cwd, 'font/failing-crops.png'))).height).toBeGreaterThan(50);
  });

  test.each<[string[][], RegExp]>([
    [[], /lists no crops/],
    [[['0120.png', '12 gold']], /teach.csv:2.*not a number/],
    [[['gone.png', '1']], /teach.csv:2: there is no file "gone.png"/],
    [[['WIN.png', 'none']], /nothing could be learned/],
  ])('the samples %j are refused, and the font is kept', async (rows, message) => {
    const before = readFileSync(join(cwd, 'font/font.json'), 'utf8');
    expect(await teach(rows)).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
    expect(readFileSync(join(cwd, 'font/font.json'), 'utf8')).toBe(before);
  });
});

describe('recordings', () => {
  const [teachRecording, checkRecording] = ['tables-teach', 'tables-check'].map((name) =>
    join(ROOT, 'recordings', name),
  );
  const untaught = () => {
    const profile = scratch();
    cpSync(join(ROOT, 'templates/tables/profile.json'), join(profile, 'profile.json'));
    return profile;
  };
  const gate = (profile: string) => bot(['replay', checkRecording, '--profile', profile, '--assert-accuracy', '0.99']);

  test('labels teach a profile that passes on other footage, and it remembers what taught it', async () => {
    const profile = untaught();
    const { stdout } = await bot(['teach', teachRecording, '--profile', profile, '--json']);
    expect(JSON.parse(stdout)).toMatchObject({
      untaught: [],
      groups: [{ missing: [] }, { missing: [] }, { missing: [] }],
    });
    const { id } = JSON.parse(readFileSync(join(teachRecording, 'manifest.json'), 'utf8'));
    expect(JSON.parse(readFileSync(join(profile, 'font/font.json'), 'utf8')).taughtFrom).toEqual([id]);
    expect((await gate(profile)).code).toBe(0);
  });

  test('the countdown alone does too, whatever the labels say', async () => {
    const [profile, recording] = [untaught(), scratch()];
    cpSync(teachRecording, recording, { recursive: true });
    writeFileSync(join(recording, 'labels.csv'), 'not labels');
    expect((await bot(['teach', recording, '--profile', profile, '--from-countdown'])).code).toBe(0);
    expect((await readImage(join(profile, 'font/contact-sheet.png'))).height).toBeGreaterThan(300);
    expect((await gate(profile)).code).toBe(0);
  });

  test('labels with no number field are refused, and nothing is written', async () => {
    const profile = untaught();
    const labels = join(profile, 'labels.csv');
    writeFileSync(labels, 'field,from_ms,to_ms,value\ntable1.result,0,1000,P\n');
    const { code, stderr } = await bot(['teach', teachRecording, '--profile', profile, '--labels', labels]);
    expect([code, existsSync(join(profile, 'font'))]).toEqual([2, false]);
    expect(stderr).toMatch(/no number field is labelled[\s\S]*--from-countdown/);
  });
});
