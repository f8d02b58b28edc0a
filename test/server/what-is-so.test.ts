// What the server tells the page of a run is what happened in it.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { groupAlerts } from '../../replay-ui/src/model/alerts.ts';
import { groupLookAlikes } from '../../src/authoring/suggest/look-alikes.ts';
import { wholeOf } from '../../src/core/geometry.ts';
import { withLabels } from '../../src/gate/find.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { grade } from '../../src/server/tasks/gate.ts';
import { exportRecording } from '../../src/tools/export.ts';
import { readImage } from '../../src/vision/image-file.ts';
import { ROOT, scratch } from '../support/cli.ts';
import { mislabelOneFrame } from '../support/mislabel.ts';
import { playToy, scriptWith } from '../support/toy-game.ts';

test("an export draws the live run's clicks, and not those that the profile would make now", async () => {
  const [record, out] = [join(scratch(), 'run'), join(scratch(), 'frames')];
  const [red, blue] = [
    { x: 70, y: 90 },
    { x: 250, y: 90 },
  ];
  const show = () => Object.entries({ red, blue }).map(([colour, { x, y }]) => ({ colour, x: x - 10, y: y - 10 }));
  const clicking = (name: string) => scriptWith(`await game.click('${name}'); await game.sleep(400);`);
  await playToy(clicking('red'), { show }, { record });
  const warnings: string[] = [];
  await exportRecording(record, {
    out,
    overlays: true,
    profile: clicking('blue'),
    onWarning: (text) => warnings.push(text),
  });
  const pictures = await Promise.all(readdirSync(out).map((name) => readImage(join(out, name))));
  const hasRing = ({ x, y }) =>
    pictures.some(
      ({ data, width }) =>
        data
          .subarray(4 * ((y + 16) * width + x))
          .slice(0, 3)
          .join() === '255,61,240',
    );
  expect([hasRing(red), hasRing(blue)]).toEqual([true, false]);
  expect(warnings).toEqual([expect.stringContaining('no longer repeats this live run')]);
});

test('a recording that passes with a wrong label has its errors counted', async () => {
  const recording = join(scratch(), 'check');
  cpSync(join(ROOT, 'recordings/tables-teach'), recording, { recursive: true });
  mislabelOneFrame(recording, 'table1.blue');
  expect(await grade({ recording, profile: join(ROOT, 'templates/tables') })).toMatchObject({
    passed: true,
    errors: 1,
  });
});

test("a game's screens are grouped as whole pictures, and no group holds two of them", async () => {
  const { recording, labels } = withLabels(openRecording(join(ROOT, 'recordings/monitor-check')));
  const { size } = recording.frameAt(0).stored;
  const fields = [{ name: 'screen', region: wholeOf(size) }];
  const { groups } = await groupLookAlikes(recording, { size, fields, tolerance: 'normal', areScenes: true });
  const screenAt = (ms: number) =>
    labels.find((one) => one.field === 'screen' && one.fromMs <= ms && ms < one.toMs)?.value;
  const screens = groups.map(({ stretches }) => {
    const times = recording.times.filter((ms) => stretches.some(({ fromMs, toMs }) => fromMs <= ms && ms < toMs));
    return new Set([...times].map(screenAt).filter((value) => value && value !== 'ignore'));
  });
  expect(Math.max(...screens.map((values) => values.size))).toBe(1);
  expect(groups.length).toBeLessThan(60);
  expect(groups[0].first.width / groups[0].first.height).toBeCloseTo(size.width / size.height, 1);
});

test('the alerts of round after round are one group, which has each of their clips', () => {
  const unknown = (round: number) => `Table 2: round ${round} has no known result`;
  const clips = [unknown(4), 'The page crashed', unknown(5), unknown(5)].map((text, at) => ({
    text,
    recording: `incidents/${at}`,
    ms: 0,
    epochMs: at,
  }));
  const [rounds, crash] = groupAlerts(clips);
  expect(rounds).toMatchObject({ text: unknown(5), count: 3, clips: [clips[3], clips[2], clips[0]] });
  expect(crash).toMatchObject({ count: 1, clips: [clips[1]] });
});
