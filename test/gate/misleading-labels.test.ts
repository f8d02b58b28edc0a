import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { tune } from '../../src/authoring/tune/tune.ts';
import { runGate } from '../../src/gate/gate.ts';
import { writeHtml } from '../../src/gate/reports/html.ts';
import { editProfile } from '../../src/profile/edit.ts';
import { findFfmpeg } from '../../src/recording/ffmpeg.ts';
import { importFootage } from '../../src/recording/import.ts';
import { parseLabels } from '../../src/recording/labels.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { cutClip } from '../../src/tools/clip/clip.ts';
import { molesWith } from '../support/moles.ts';

const HEADER = 'field,from_ms,to_ms,value\n';
const spanOf = (from: string, to: string) => parseLabels('l.csv', `field;from_ms;to_ms;value\na;${from};${to};x`)[0];
const ffmpeg = (cwd: string, line: string, input?: Buffer) =>
  execFileSync(findFfmpeg(), ['-loglevel', 'error', ...line.split(' ')], { cwd, input });

describe('a time', () => {
  it.each(['83500', '83500 ms', '83.5s', '83,5 s', '1:23.5', '01:23.500', '0:01:23.5', '1m23.5s', '1 min 23.5 sec'])(
    'may be written %s',
    (time) => expect(spanOf('0', time).toMs).toBe(83_500),
  );

  it.each([
    ['0', '1:5'],
    ['0', '1:75'],
    ['0', '1:23:500'],
    ['0', '00:01:23:12'],
    ['0', '2m'],
    ['0', '1,200s'],
    ['80', '1:25'],
  ])('from %s to %s is refused', (from, to) => expect(() => spanOf(from, to)).toThrow(/^l.csv:2: /));
});

describe('labels', () => {
  const rescaled = (by: number) => {
    const moles = molesWith();
    const text = readFileSync(moles.labels, 'utf8').replace(
      /,(\d+),(\d+),/g,
      (_, from, to) => `,${from / by},${to / by},`,
    );
    writeFileSync(moles.labels, text);
    return moles.gate();
  };

  it.each([
    [1000, /look like seconds/],
    [100, /look like frame numbers/],
    [1 / 60, /past the last frame/],
  ])('whose times are %d times too small are refused, with the cause', (by, cause) =>
    expect(rescaled(by)).rejects.toThrow(cause),
  );

  it('that meet no frame are reported by line, and a value that cannot be is refused', async () => {
    const { labels, gate } = molesWith();
    writeFileSync(labels, `${HEADER}hole1,0,500,none\nhole2,0,500,none\nhole1,501,502,none\n`);
    expect((await gate()).recordings[0].warnings).toEqual([
      expect.stringContaining('1 of its 3 labels meet no frame (line 4)'),
    ]);
    writeFileSync(labels, `${HEADER}hole1,0,500,none\nhole1,500,900,mule\n`);
    await expect(gate()).rejects.toThrow(/:3: hole1 can never be "mule"\nDid you mean "mole"/);
  });

  it('score every frame, also those that share a time', async () => {
    const { cwd, profile } = molesWith();
    ffmpeg(
      cwd,
      '-f lavfi -i color=green:s=64x40:r=10:d=2 -vf setpts=floor(N/2)*2 -vsync passthrough -c:v ffv1 twice.mkv',
    );
    const [out, warnings] = [join(cwd, 'twice'), []];
    await importFootage(join(cwd, 'twice.mkv'), { out, onWarning: (warning) => warnings.push(warning) });
    writeFileSync(join(out, 'labels.csv'), `${HEADER}hole1,0,2s,none\n`);
    const { recordings } = await runGate([out], { profile });
    expect([warnings, recordings[0].score?.readings[0].frames]).toEqual([[], 20]);
  });
});

it('the HTML report says "Passed" only of an assertion that held', async () => {
  const { cwd, gate } = molesWith();
  const heading = async (options: object) => {
    await writeHtml(join(cwd, 'r.html'), await gate(options));
    return readFileSync(join(cwd, 'r.html'), 'utf8').match(/Passed|Replayed|Failed/g);
  };
  expect(await heading({})).toEqual(['Passed', 'Passed']);
  expect(await heading({ assertAccuracy: undefined })).toEqual(['Replayed', 'Replayed']);
  expect(await heading({ assertAccuracy: undefined, assertLatency: 1e6 })).toEqual(['Replayed', 'Replayed']);
});

it('tune gives a margin only on footage that nothing was chosen on', async () => {
  const { cwd, profile, recording } = molesWith();
  const [clip, other] = [join(cwd, 'clip'), join(cwd, 'other')];
  await cutClip(recording, { from: 0, to: 9000, out: clip, profile });
  editProfile(join(profile, 'profile.json'), [{ keys: ['tunedOn'], value: [openRecording(recording).manifest.id] }]);
  expect(await tune([recording, clip], { profile })).toMatchObject({
    heldOutIsUnseen: false,
    proposals: [{ margin: null }],
  });
  cpSync(recording, other, { recursive: true });
  editProfile(join(other, 'manifest.json'), [{ keys: ['id'], value: 'another session' }]);
  expect(await tune([other, recording], { profile })).toMatchObject({
    heldOutIsUnseen: true,
    proposals: [{ margin: {} }],
  });
});
