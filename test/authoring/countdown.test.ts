import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { teachFromCountdown } from '../../src/authoring/teach/from-countdown.ts';
import { openFootage } from '../../src/authoring/teach/from-recordings.ts';
import { checkTimers } from '../../src/authoring/teach/timer-check.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import { wholeOf } from '../../src/core/geometry.ts';
import { Random } from '../../src/core/random.ts';
import { ExactStorage } from '../../src/recording/frame-storage.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { RecordingFiles } from '../../src/recording/recording-files.ts';
import { DigitReader, loadFont, teachFont } from '../../src/vision/digits/index.ts';
import { withoutUnlitSegments } from '../../src/vision/text/unlit.ts';
import { scratch } from '../support/cli.ts';
import { draw } from '../support/match-scenes.ts';
import { drawBox, PLAIN } from '../support/number-boxes.ts';

const VALUES = Array.from({ length: 24 }, (_, second) => 16 - (second % 17));
const pictureOf = (text: string) => drawBox(text, { ...PLAIN, room: 11, align: 'left' }, new Random(1));

/** Teaches from a timer that shows each value for a second, and reads each back. */
async function taught(spell: (value: number) => string, values = VALUES) {
  const [profile, recording] = [scratch(), join(scratch(), 'rec')];
  const pictures = values.map((value) => pictureOf(spell(value)));
  const files = new RecordingFiles(recording, { id: 'timer', source: 'import' });
  const recorder = new Recorder(new ExactStorage(), [files]);
  for (let ms = 0; ms < values.length * 1000; ms += 334)
    await recorder.onInput({ kind: 'frame', ms, ageMs: 0, frame: PatchFrame.of(pictures[Math.floor(ms / 1000)]) });
  files.close();
  const timer = wholeOf(pictures[0]);
  const winner = Object.fromEntries(['blue', 'red'].map((side) => [side, { colour: '#ff0000', region: timer }]));
  const size = { width: timer.width, height: timer.height };
  const settings = { version: 2, bot: 'tables', size, tables: [{ x: 0, y: 0 }], layout: { timer, winner } };
  writeFileSync(join(profile, 'profile.json'), JSON.stringify(settings));
  await teachFromCountdown(await openFootage([recording], profile));
  const reader = new DigitReader(loadFont(join(profile, 'font')));
  return pictures.map((picture) => reader.read(picture).value);
}

test.each<[string, (value: number) => string]>([
  ['a caption', (value) => `TIME : ${value}`],
  ['a unit', (value) => `${value} SEC`],
  ['a caption and a clock', (value) => `BETS 00:${String(value).padStart(2, '0')}`],
])('a timer with %s is taught its own values', { timeout: 120_000 }, async (_, spell) => {
  expect(await taught(spell)).toEqual(VALUES);
});

test('the unlit bars of a segment display are painted out for the general reader, and plain print is left alone', () => {
  const display = (unlit: string) =>
    draw(60, 30, (context) => {
      Object.assign(context, { fillStyle: '#101010' }).fillRect(0, 0, 60, 30);
      Object.assign(context, { fillStyle: unlit }).fillRect(10, 5, 4, 20);
      Object.assign(context, { fillStyle: '#ff9020' }).fillRect(40, 5, 4, 20);
    });
  expect([...withoutUnlitSegments(display('#302010')).data]).toEqual([...display('#101010').data]);
  for (const image of [display('#a06018'), pictureOf('TIME : 16')]) expect(withoutUnlitSegments(image)).toBe(image);
});

test('a box that does not count down is refused', { timeout: 120_000 }, async () => {
  await expect(taught((value) => String(40 - 2 * value), VALUES.slice(0, 9))).rejects.toThrow(
    'no countdown could be followed',
  );
});

test('a font that reads back its labels is still found out, if they are no countdown', () => {
  const crops = VALUES.map((value, at) => ({ ms: at * 1000, image: pictureOf(String(value)) }));
  const check = (label: (value: number) => string) => {
    const { font } = teachFont(crops.map(({ image }, at) => ({ field: 'timer', image, text: label(VALUES[at]) })));
    return checkTimers(font, [{ field: 'timer', group: 'timer', countdown: true, crops }]);
  };
  expect(check(String)).toEqual({ falls: true, ticks: 22, reachesEnd: true, fault: null });
  expect(check((value) => String(value).replace(/[38]/, (digit) => (digit === '3' ? '8' : '3'))).fault).toMatch(
    /goes from 14 to 18|goes from 18/,
  );
});
