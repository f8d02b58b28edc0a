import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { openRecording } from '../../src/recording/recording.ts';
import { readImage, writePng } from '../../src/vision/image-file.ts';
import { bot as runBot, scratch } from '../support/cli.ts';
import { startUi, workspaceWith } from '../support/ui.ts';

const recording = 'recordings/tables-teach';
const profile = 'templates/tables';
const workspace = workspaceWith(recording, profile);
const read = (...path: string[]) => readFileSync(join(workspace, ...path), 'utf8');
let ui: Awaited<ReturnType<typeof startUi>>;

beforeAll(async () => {
  ui = await startUi(workspace);
});
afterAll(async () => expect((await ui.stop()).code).toBe(0));

function statusOf(path: string, headers: Record<string, string> = {}, method = 'GET') {
  return new Promise((resolve, reject) => {
    const { hostname, port } = new URL(ui.origin);
    request({ hostname, port, path, method, headers }, (response) => {
      resolve(response.statusCode);
      response.destroy();
    })
      .on('error', reject)
      .end();
  });
}

describe('who is let in', () => {
  test('it prints one loopback address, and serves the page to its token alone', async () => {
    expect(ui.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{48}$/);
    expect(await statusOf(`/?token=${ui.token}`)).toBe(200);
    for (const query of ['', '?token=', `?token=${'0'.repeat(48)}`, `?token=${ui.token}0`]) {
      for (const path of ['/', '/news', '/assets/../package.json']) expect(await statusOf(path + query)).toBe(403);
      expect(await statusOf(`/api/workspace${query}`, {}, 'POST')).toBe(403);
    }
  });

  test('a foreign Host or Origin is refused everywhere, even with the token', async () => {
    const script = /\/assets\/[^"]+\.js/.exec(await (await fetch(ui.url)).text())?.[0];
    const strangers = [
      { host: 'game.invalid' },
      { origin: 'http://game.invalid' },
      { origin: 'null' },
      { origin: 'http://127.0.0.1' },
    ];
    for (const [path, method] of [
      ['/', 'GET'],
      [script, 'GET'],
      ['/news', 'GET'],
      ['/api/workspace', 'POST'],
    ]) {
      expect(await statusOf(`${path}?token=${ui.token}`, { origin: ui.origin }, method)).toBe(200);
      for (const headers of strangers) expect(await statusOf(`${path}?token=${ui.token}`, headers, method)).toBe(403);
    }
  });

  test('no path leads out of the workspace, by dots, by name or by a link', async () => {
    const outside = scratch();
    cpSync(join(workspace, recording), join(outside, 'rec'), { recursive: true });
    symlinkSync(outside, join(workspace, 'link'));
    symlinkSync(join(outside, 'absent'), join(workspace, 'dangling'));
    for (const path of [join(outside, 'rec'), '../rec', 'link/rec', 'link/new/deeper', 'dangling']) {
      expect((await ui.call('frame', { recording: path, ms: 0 })).status).toBe(403);
      expect((await ui.call('createProfile', { profile: path, bot: 'tables', recording })).status).toBe(403);
      expect((await ui.call('record', { out: path })).status).toBe(403);
      expect((await ui.call('session', { session: path })).status).toBe(403);
    }
    expect(readdirSync(outside)).toEqual(['rec']);
    expect((await ui.call('workspace')).body.recordings).toMatchObject([{ path: recording }]);
  });

  test('a port that is taken is named', async () => {
    const { port } = new URL(ui.origin);
    expect(await runBot(['ui', '--port', port], { cwd: workspace })).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(`port ${port} is in use`),
    });
  });

  test('acting without a pass is refused as on the command line', async () => {
    await ui.call('live', { profile, act: true, headless: true, url: ui.origin });
    await vi.waitFor(async () => {
      const reader = (await fetch(`${ui.origin}/news?token=${ui.token}`)).body?.getReader();
      const news = Buffer.from((await reader?.read())?.value ?? []).toString();
      await reader?.cancel();
      expect(news).toContain('may not act: it has not passed the accuracy gate');
    }, 60_000);
    expect(existsSync(join(workspace, 'data'))).toBe(false);
  });
});

describe('replay and labels', () => {
  test('every frame is listed at the time it was taken', async () => {
    const { times } = (await ui.call('recording', { recording })).body;
    const frames = [...openRecording(join(workspace, recording)).storedFrames()];
    expect(times).toEqual(frames.map(({ ms }) => ms));
  });

  test('a wrong label is found where it is, other columns are kept, and a stale save is refused', async () => {
    const { id: analysis } = (await ui.call('beginAnalysis', { recording, profile })).body;
    const timeline = async () => (await ui.call('timeline', { analysis })).body;
    await expect.poll(timeline, { timeout: 60_000 }).toMatchObject({ isWhole: true });
    const { readings } = await timeline();
    expect((await ui.call('mistakes', { analysis })).body).toEqual([]);
    const { times } = (await ui.call('recording', { recording })).body;
    const moment = (await ui.call('moment', { analysis, frame: 300 })).body;
    const [, value] = readings['table1.timer'].changes.findLast(([ms]) => ms <= times[300]);
    expect(moment.readings['table1.timer'].value).toBe(value);

    writeFileSync(
      join(workspace, recording, 'labels.csv'),
      'Field;from_ms;to_ms;value;My note\ntable1.red;0;10;ignore;"a; b"\n',
    );
    const sheet = (await ui.call('labels', { recording })).body;
    const wrong = {
      field: 'table1.blue',
      fromMs: times[10],
      toMs: times[13],
      value: '777',
      others: { source: 'accepted' },
    };
    const save = (label: object) =>
      ui.call('changeLabels', { recording, profile, revision: sheet.revision, removed: [], added: [label] });
    expect((await save({ ...wrong, value: 'seven' })).status).toBe(400);
    expect((await save(wrong)).status).toBe(200);
    expect((await save({ ...wrong, value: '1' })).status).toBe(409);
    expect(read(recording, 'labels.csv')).toBe(
      `field,from_ms,to_ms,value,My note,source\ntable1.blue,${times[10]},${times[13]},777,,accepted\ntable1.red,0,10,ignore,"a; b",\n`,
    );
    expect((await ui.call('mistakes', { analysis })).body).toMatchObject([
      { field: 'table1.blue', ms: times[10], lastMs: times[12], expected: 777 },
    ]);
  });

  test('what a pass needs follows the labels on disk', async () => {
    const checked = 'recordings/tables-check';
    const folder = workspaceWith(checked, profile);
    const [own, labels] = [await startUi(folder), join(folder, checked, 'labels.csv')];
    const needs = async () => (await own.call('needs', { recording: checked, profile })).body.map(({ text }) => text);
    try {
      const before = ['Label table1.confirm and 5 like it', 'Pass the gate'];
      expect([await needs(), await needs()]).toEqual([before, before]);
      writeFileSync(labels, readFileSync(labels, 'utf8').replace(/^table2\.timer,.*\n/gm, ''));
      expect((await needs()).toSorted()).toEqual([...before, 'Label table2.timer'].toSorted());
    } finally {
      await own.stop();
    }
  });
});

describe('profiles', () => {
  test('an edit keeps comments and other keys, and a bad one changes nothing', async () => {
    const text = read(profile, 'profile.json').replace('"timer": {', '// Mine.\n    "timer": { // Tight.');
    writeFileSync(join(workspace, profile, 'profile.json'), text);
    const edit = (path: string[], value: unknown) => ui.call('editProfile', { profile, edits: [{ path, value }] });
    const { timer } = (await ui.call('profile', { profile })).body.content.layout;
    expect((await edit(['layout', 'timer'], { ...timer, width: 101 })).status).toBe(200);
    expect((await edit(['patterns'], 'BBX')).body.error).toContain('expected B or P');
    expect(read(profile, 'profile.json')).toBe(text.replace(`"width": ${timer.width},`, '"width": 101,'));
  });

  test.each([
    ['monitor', 'in_game', 'templates/in_game.png', 'screen', 'in_game'],
    ['fishing', 'bobber', 'bobber.png', 'bobber', 'yes'],
  ])(
    'a %s profile is made from a frame, with a masked template that it then finds',
    async (bot, name, file, field, value) => {
      const made = { profile: `profiles/${bot}`, recording: `whole/${bot}` };
      const stills = scratch();
      await writePng(
        join(stills, '1.png'),
        await openRecording(join(workspace, recording)).frameAt(0).stored.picture(),
      );
      await runBot(['import', stills, '--out', made.recording], { cwd: workspace });
      expect((await ui.call('createProfile', { ...made, bot })).status).toBe(200);
      const region = { x: 170, y: 104, width: 100, height: 44 };
      expect((await ui.call('cutChecked', { ...made, ms: 0, name, region, hidden: [0, 1] })).body.warnings).toEqual([]);
      const { data } = await readImage(join(workspace, made.profile, file));
      expect([data[3], data[7], data[11]]).toEqual([0, 0, 255]);
      expect((await ui.call('createProfile', { ...made, bot })).body.error).toContain('not empty');
      expect((await ui.call('tryProfile', { ...made, ms: 0, edits: [] })).body[field]).toMatchObject({ value });
    },
  );
});
