import { describe, expect, it } from 'vitest';
import { runLoop } from '../../src/core/loop.ts';
import { type Score, testedFields } from '../../src/gate/score/score.ts';
import { scoreReplay } from '../../src/gate/score/score-replay.ts';
import { Transcriber } from '../../src/gate/transcript.ts';
import { lampBot, lampInputs, scriptedWorld } from '../support/footage.ts';

/** Frames come every 100 ms. A row is `field from to value`. */
async function score(levels: number[], ...rows: string[]) {
  const labels = rows
    .map((row) => row.split(' '))
    .map(([field, from, to, value], at) => ({ field, fromMs: +from, toMs: +to, value, where: `row ${at + 1}` }));
  const bot = lampBot();
  const transcriber = new Transcriber(bot, labels, 0);
  await runLoop(bot, scriptedWorld(lampInputs(levels)), { observers: [transcriber] });
  return scoreReplay(bot, transcriber, labels) as Score;
}

const dark = (frames: number) => Array(frames).fill(10);

describe('readings', () => {
  it('count unread against accuracy, apart from wrong, and only where there is a label', async () => {
    const { accuracy, readings, mistakes } = await score([10, 0, 11, 10, 99], 'level 0 400 10');
    expect(accuracy).toBe(0.5);
    expect(readings[0]).toMatchObject({
      frames: 4,
      right: 2,
      wrong: 1,
      unread: 1,
      confusions: [{ expected: 10, seen: 11, frames: 1 }],
    });
    expect(mistakes[0]).toMatchObject({ ms: 100, field: 'level', expected: 10, seen: null });
  });

  it('fail on a rare class that is never seen, however good the average', async () => {
    const result = await score(dark(200), 'lamp 0 19900 OFF', 'lamp 19900 20000 on');
    expect(result).toMatchObject({ accuracy: 0, weakest: 'lamp recall of on', readings: [{ accuracy: 0.995 }] });
  });

  it('fail on a value where nothing is readable', async () => {
    expect(await score(dark(200), 'level 0 19900 10', 'level 19900 20000 none')).toMatchObject({
      accuracy: 0,
      weakest: 'level recall of none',
    });
  });

  it('take their confidence from distinct spans, not from frames', async () => {
    const [long] = (await score(dark(200), 'level 0 20000 10')).readings;
    expect([long.samples, long.lowerBound.toFixed(3)]).toEqual([1, '0.207']);
  });

  it('skip an ignored time, and refuse two truths for one time', async () => {
    expect((await score([10, 99, 10], 'level 0 300 10', 'level 100 200 ignore')).accuracy).toBe(1);
    await expect(score([10], 'level 0 300 10', 'level 200 400 11')).rejects.toThrow(/row 2: .* in row 1/);
  });

  it('score nothing when no label meets a frame', async () => {
    expect(await score(dark(3), 'level 5000 6000 10', 'flash 0 300 ignore')).toBeNull();
  });

  it('are not put to the test by silence alone', async () => {
    expect(testedFields(await score([0, 10], 'level 0 100 none', 'lamp 100 200 off', 'flash 0 200 none'))).toEqual([
      'lamp',
    ]);
  });
});

describe('events', () => {
  const twoFlashes = [10, 200, 10, 10, 200];

  it.each([
    [
      'one in each window',
      ['flash 0 200 yes', 'flash 350 500 yes'],
      { hits: 2, precision: 1, recall: 1, delayMs: { median: 50, max: 100 } },
    ],
    ['one outside every window', ['flash 0 200 yes'], { falseAlarms: 1, precision: 0.5, recall: 1 }],
    ['two in one window', ['flash 0 500 yes'], { hits: 1, falseAlarms: 1 }],
    ['one at the end of its window', ['flash 0 100 yes', 'flash 400 500 yes'], { missed: 1, falseAlarms: 1 }],
    ['the wrong value', ['flash 0 200 no', 'flash 400 500 yes'], { precision: 0.5, recall: 0.5 }],
    ['one in an ignored window', ['flash 0 200 yes', 'flash 300 500 ignore'], { precision: 1, recall: 1 }],
    ['a window past the last frame', ['flash 0 500 ignore', 'flash 900 1000 yes'], { missed: 1, recall: 0 }],
  ])('score %s', async (_, rows, expected) => {
    expect((await score(twoFlashes, ...rows)).events[0]).toMatchObject(expected);
  });
});
