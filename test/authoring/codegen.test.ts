import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { literal, nameFor } from '../../src/authoring/codegen/locator-list.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import { Footage } from '../../src/gate/play/footage.ts';
import { readPlay } from '../../src/gate/play/read-play.ts';
import { ExactStorage } from '../../src/recording/frame-storage.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { RecordingFiles } from '../../src/recording/recording-files.ts';
import { bot, scratch } from '../support/cli.ts';
import { type Box, paint, playToy, SIZE } from '../support/toy-game.ts';

async function recordPlay(inputs, show: (ms: number) => Box[] = () => [], endMs = 5000) {
  const dir = join(scratch(), 'play');
  const files = new RecordingFiles(dir, { id: 'play', source: 'record' });
  const recorder = new Recorder(new ExactStorage(), [files]);
  for (let ms = 0; ms <= endMs; ms += 100) {
    await recorder.onInput({ kind: 'frame', ms, ageMs: 0, frame: PatchFrame.of(paint(show(ms))) });
    for (const input of inputs.filter((one) => one.ms >= ms && one.ms < ms + 100)) await recorder.onInput(input);
  }
  files.close();
  return dir;
}

const click = (ms: number, x: number, y: number) => ({ kind: 'userClick', ms, x, y, holdMs: 50 });
const tap = (ms: number, key: string, holdMs = 40, modifiers?: string[]) => [
  { kind: 'userKey', ms, key, down: true, modifiers },
  { kind: 'userKey', ms: ms + holdMs, key, down: false },
];
const icon = (x: number, y: number): Box[] => [
  { colour: 'red', x, y, width: 30, height: 30 },
  { colour: 'white', x: x + 8, y: y + 8, width: 8, height: 14 },
];

it.each(["it's", 'a\\', "'); process.exit(1); ('", 'two\nlines\u2028', '"$\u007bx}` */', '开始\u202e'])(
  '%j stays text in code',
  (text) => {
    expect(new Function(`return ${literal(text)}`)()).toBe(text);
    expect(nameFor(text)).toMatch(/^[a-z][a-zA-Z]*$/);
  },
);

it('joins keys into typing, two clicks into a double one and turns of the wheel into one scroll', async () => {
  const scroll = (ms: number) => ({ kind: 'userScroll', ms, x: 9, y: 9, dx: 0, dy: 100 });
  const typing = ['ShiftLeft', 'H', 'x', 'Backspace', 'i', 'Space', '!', 'Enter'].flatMap((key, at) =>
    tap(100 * at, key),
  );
  const inputs = [
    ...typing,
    ...tap(1000, 'a', 40, ['Control']),
    ...tap(1200, 'w', 600),
    click(2000, 5, 5),
    click(2200, 6, 5),
    scroll(3000),
    scroll(3300),
  ];
  const { steps } = await readPlay(new Footage(openRecording(await recordPlay(inputs)), SIZE), []);
  expect(steps.map(({ gesture }) => gesture)).toMatchObject([
    { kind: 'type', text: 'Hi !' },
    { kind: 'key', key: 'Enter' },
    { kind: 'key', key: 'a', modifiers: ['Control'] },
    { kind: 'key', key: 'w', holdMs: 600 },
    { kind: 'click', count: 2 },
    { kind: 'scroll', dy: 200 },
  ]);
});

describe('bot codegen', { timeout: 120_000 }, () => {
  it('cuts a picture that is found elsewhere on another ground, and marks what it cannot recognise', async () => {
    const play = await recordPlay([click(1500, 60, 60), click(3500, 250, 150)], (ms) =>
      ms < 1600 ? icon(40, 40) : [],
    );
    const out = join(scratch(), 'made');
    expect(await bot(['codegen', play, '--out', out])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('unsure of step 2'),
    });
    expect(readFileSync(join(out, 'bot.ts'), 'utf8')).toMatch(
      /click\('picture1'\);[\s\S]*\/\/ Unsure: .*\n.*click\(\{ x: 250, y: 150 \}\)/,
    );
    const show = (): Box[] => [{ colour: 'blue', x: 0, y: 0, width: 320, height: 180 }, ...icon(200, 100)];
    expect((await playToy(out, { show })).actions[0]).toMatchObject({ x: 215, y: 115 });

    const gate = await bot(['replay', play, '--profile', out, '--assert-accuracy', '0.99']);
    expect(gate).toMatchObject({ code: 0, stdout: expect.stringContaining('taught from') });
    writeFileSync(join(out, 'bot.ts'), '// Mine.');
    expect(await bot(['codegen', play, '--out', out])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--force'),
    });
  });

  it('exits 1, and marks the step, where its script does not repeat the play', async () => {
    const play = await recordPlay([click(2000, 120, 60)], (ms) => (ms < 2100 ? icon(ms / 20 + 5, 40) : []));
    const out = join(scratch(), 'made');
    expect((await bot(['codegen', play, '--out', out])).code).toBe(1);
    expect(readFileSync(join(out, 'bot.ts'), 'utf8')).toContain('// Unsure: replayed on the recording');
  });

  it('refuses a recording in which nobody plays', async () => {
    const { code, stderr } = await bot(['codegen', await recordPlay([]), '--out', join(scratch(), 'made')]);
    expect([code, stderr]).toEqual([2, expect.stringContaining('nobody clicks or types')]);
  });
});
