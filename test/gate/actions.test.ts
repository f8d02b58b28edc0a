import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { approve, proposeActions } from '../../src/authoring/approve.ts';
import { runGate } from '../../src/gate/gate.ts';
import { actionJudge } from '../../src/gate/score/action-score.ts';
import { labelValueOf } from '../../src/gate/score/action-values.ts';
import { parseLabels, readLabels } from '../../src/recording/labels.ts';
import { cutClip } from '../../src/tools/clip/clip.ts';
import { diffProfiles } from '../../src/tools/diff.ts';
import { bot, startBot } from '../support/cli.ts';
import { MOLES, molesWith, playMoles, replaceIn } from '../support/moles.ts';

const SIZE = { width: 640, height: 400 };
const BESIDE = ['expiresMs:', 'x: centreOf(readings[hole].region).x + 30, expiresMs:'];
const BLIND = ['watch: () => holes', 'watch: () => []'];
const notAction = (line: string) => !line.startsWith('action.');

function judge(rows: string, ...actions: [number, object][]) {
  const labels = parseLabels('labels.csv', `field,from_ms,to_ms,value,source\n${rows}`);
  const judged = actionJudge(labels, SIZE)(actions.map(([ms, gesture]) => ({ ms, gesture })));
  return judged.flatMap(({ mistakes }) => mistakes);
}

describe('an action label', () => {
  const click = { kind: 'click', x: 20, y: 210 };
  const drag = { kind: 'drag', from: { x: 5, y: 5 }, to: { x: 105, y: 5 } };
  it.each([
    ['click', '10 200 300 100', click, { x: 9 }],
    ['click', '10 200 30 30 right double', { ...click, button: 'right', count: 2 }, { count: 1 }],
    ['click', '10 200 30 30 left', click, { button: 'right' }],
    ['drag', '0 0 10 10 to 100 0 10 10', drag, { to: drag.from }],
    ['scroll', '0 0 50 50 down', { kind: 'scroll', x: 1, y: 1, dy: 120 }, { dy: -120 }],
    ['move', '0 0 50 50', { kind: 'move', x: 1, y: 1 }, { y: 51 }],
    ['key', 'space', { kind: 'key', key: ' ', holdMs: 30 }, { key: 'Enter' }],
    ['key', 'Ctrl+A', { kind: 'key', key: 'a', modifiers: ['Control'] }, { modifiers: [] }],
    ['key', 'f', { kind: 'key', key: 'KeyF' }, { key: 'F' }],
    ['keyDown', 'up', { kind: 'keyDown', key: 'ArrowUp' }, { kind: 'keyUp' }],
    ['type', '1.0', { kind: 'type', text: '1.0' }, { text: '1' }],
  ])('of %s as %s takes its action, and no other', (kind, value, right, change) => {
    const row = `action.${kind},100,200,${value}`;
    expect(judge(row, [150, right])).toEqual([]);
    for (const wrong of [[[150, { ...right, ...change }]], [[200, right]], []])
      expect(judge(row, ...wrong)).not.toEqual([]);
    expect(judge(row, [150, right], [160, right])).toMatchObject([{ ms: 160, reason: 'false alarm' }]);
  });

  it.each([
    { ...click, button: 'middle', holdMs: 900, modifiers: ['Shift'] },
    { kind: 'scroll', x: 5, y: 5, dy: 0, dx: -3 },
    drag,
    ...[' ', ',', '+', 'F', 'Shift+Tab', 'é'].map((key) => ({ kind: 'key', key, holdMs: 400 })),
    { kind: 'key', key: 'A', modifiers: ['Control'] },
    ...['none', ' a,"b"\n', '=1+1', '007'].map((text) => ({ kind: 'type', text })),
  ])('that is written for %j takes it', (gesture) => {
    const value = labelValueOf(gesture, ({ x, y }) => ({ x: x - 2, y: y - 2, width: 4, height: 4 }));
    expect(judge(`action.${gesture.kind},0,9,"${value.replaceAll('"', '""')}",approved`, [1, gesture])).toEqual([]);
  });

  it('makes any other kind of action a false alarm, unless that is ignored', () => {
    const key = [5, { kind: 'key', key: 'a' }];
    expect(judge('action.click,0,9,none', key)).toMatchObject([{ field: 'action.key', seen: 'press a' }]);
    expect(judge('action.key,0,9,ignore', key)).toEqual([]);
  });

  it.each([
    ['click,0,9,1 2 3', /:2: action.click needs a box/],
    ['drag,0,9,1 2 3 4', /needs two boxes/],
    ['click,0,9,700 2 3 4', /holds no point of the 640x400 canvas/],
    ['click,0,9,1 2 3 4 rihgt', /Did you mean "right"/],
    ['key,0,9,Spcae', /:2: .*Space/],
  ])('such as %s is refused', (row, message) => {
    expect(() => judge(`action.${row}`)).toThrow(message);
  });
});

describe('with its actions approved', () => {
  it.each([
    ['hits bombs', "readings[name].value === 'mole'", 'readings[name].value !== null'],
    ['clicks beside the mole', ...BESIDE],
    ['never clicks', 'clicks }, effects }', 'clicks }, effects: effects.slice(0, 1) }'],
    ['watches nothing', ...BLIND],
    ['is half a second late', 'heldFor(mole, 40', 'heldFor(mole, 540'],
    ['lets its clicks expire', 'ms + 500', '500'],
  ])('a moles bot that %s fails', async (_, from, to) => {
    const moles = molesWith(from, to);
    moles.keepLabels((line) => line.startsWith('action.'));
    expect(await moles.gate()).toMatchObject({ passed: false, passes: [{ mayAct: false }] });
  });

  it('every report shows the frame, the box and where the bot acted', async () => {
    const { cwd } = molesWith(...BESIDE);
    const flags = ['replay', '--assert-accuracy', '0.99', '--junit', 'r.xml', '--html', 'r.html'];
    const [text, json] = [await bot(flags, { cwd }), await bot([...flags, '--json'], { cwd })];
    const line = /ms, frame \d+ +action.click: expected 120 285 20 20, saw click 160,295/;
    for (const report of [text.stdout, readFileSync(join(cwd, 'r.xml'), 'utf8')]) expect(report).toMatch(line);
    expect(JSON.parse(json.stdout).recordings[0].score.mistakes[1]).toMatchObject({
      region: { x: 120, y: 285, width: 20, height: 20 },
      points: [{ x: 160, y: 295 }],
    });
    expect(readFileSync(join(cwd, 'r.html'), 'utf8')).toMatch(/green box.*<img alt="action.click/s);
  });

  it('a clip keeps them, marked, and `diff` lists what differs', async () => {
    const [{ cwd, profile, recording }, beside] = [molesWith(), molesWith(...BESIDE, 'id: clicks', 'id: 9 + clicks')];
    await cutClip(recording, { from: 8000, to: 16_500, out: join(cwd, 'clip'), profile });
    const kept = readLabels(join(cwd, 'clip/labels.csv')).filter(
      ({ source, value }) => source === 'approved' && value !== 'ignore',
    );
    expect([kept.length, (await runGate([join(cwd, 'clip')], { profile })).accuracy]).toEqual([3, 1]);
    const differing = async (other) =>
      (await diffProfiles(profile, other.profile, [recording])).recordings[0].actionsDiffer;
    expect(await differing(beside)).toHaveLength(38);
    expect(await differing(molesWith('id: clicks', 'id: 9 + clicks'))).toEqual([]);
  });
});

it('a blind bot fails with no action labels too, and is told why', async () => {
  const moles = molesWith(...BLIND);
  moles.keepLabels(notAction);
  const [{ failures, warnings, score }] = (await moles.gate()).recordings;
  expect([failures.length, warnings]).toEqual([1, [expect.stringContaining('the region was not watched for hole1')]]);
  expect(score?.mistakes.map(({ reason }) => reason)).toContain('the region was not watched');
});

it('a bot that looks far less often than the recording does misses what it would miss live', async () => {
  const { passed, recordings } = await molesWith('intervalMs: 50', 'intervalMs: 2000').gate();
  expect([passed, recordings[0].score.events.find(({ event }) => event === 'mole').missed > 9]).toEqual([false, true]);
});

it('a slow answer gives a bot no frame that its pace did not ask for', async () => {
  const hits = async (...more: string[]) => {
    const { recordings } = await molesWith('intervalMs: 50', 'intervalMs: 5000', ...more).gate();
    return recordings[0].score.events.find(({ event }) => event === 'mole').hits;
  };
  expect(await hits('pace:', 'seeSlowly: async () => ({}), pace:')).toBe(await hits());
});

describe('bot approve', () => {
  it('writes only on a yes, keeps typed rows, and replaces its own', async () => {
    const { cwd, labels, keepLabels, gate, profile } = molesWith();
    keepLabels(notAction);
    appendFileSync(labels, 'action.click,533,2033,106 271 48 48\n');
    const answering = (answer: string) => {
      const run = startBot(['approve', MOLES.recording], { cwd });
      run.child.stdin.end(answer);
      return run.finished;
    };
    const approved = () => readLabels(labels).filter(({ source }) => source === 'approved');
    const first = await answering('');
    expect(first).toMatchObject({ code: 1, stdout: expect.stringContaining('click 130,150 (hole1)') });
    expect(approved()).toEqual([]);
    await answering('y\n');
    expect([approved().length, (await gate()).passes[0].mayAct]).toEqual([18, true]);

    expect(existsSync(join(cwd, /See each in (.*)/.exec(first.stdout)[1]))).toBe(true);

    replaceIn(join(profile, 'bot.ts'), 'heldFor(mole, 40', 'heldFor(mole, 140');
    expect((await answering('')).stdout).toMatch(/19 are labelled already\n {2}Nothing has changed/);

    replaceIn(join(profile, 'bot.ts'), 'expiresMs:', 'y: centreOf(readings[hole].region).y + 15, expiresMs:');
    expect((await gate()).passed).toBe(false);
    expect((await bot(['approve', MOLES.recording, '--yes'], { cwd })).stdout).toContain('no longer done');
    expect([approved().length, (await gate()).passed]).toEqual([18, true]);
  });

  it('says where a bot departs from a live run, and approves nothing after it', async () => {
    const { cwd, profile } = molesWith();
    const { recording } = await playMoles(cwd);
    approve(await proposeActions(recording, profile));
    replaceIn(join(profile, 'bot.ts'), BESIDE[0], BESIDE[1]);
    const { warnings, departure } = (await runGate([recording], { profile })).recordings[0];
    expect(warnings).toEqual([expect.stringMatching(`^At step ${departure?.step} .* later actions cannot be judged`)]);
    expect((await proposeActions(recording, profile)).actions).toHaveLength(1);
  });
});
