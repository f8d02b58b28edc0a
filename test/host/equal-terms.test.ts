import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runGate } from '../../src/gate/gate.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { readEvents } from '../../src/live/session/event-log.ts';
import { cutClip } from '../../src/tools/clip/clip.ts';
import { readImage, writePng } from '../../src/vision/image-file.ts';
import { bot, ROOT, scratch } from '../support/cli.ts';
import { readJsonFile } from '../support/live.ts';
import { MOLES, molesWorkspace, playMoles, replaceIn } from '../support/moles.ts';
import { startUi } from '../support/ui.ts';

describe("a user's bot", () => {
  it('has a picture cut for it, loads that by name, and earns no pass on the footage', async () => {
    const cwd = molesWorkspace();
    const profile = join(cwd, MOLES.profile);
    const opening = 'create({ size, holes, leastShare }) {';
    replaceIn(
      join(profile, 'bot.ts'),
      opening,
      `async ${opening.replace('})', '}, assets)')} await assets.image('hole');`,
    );
    await expect(loadBot(profile)).rejects.toThrow(/no picture "hole"\nCut it with `bot templates capture hole/);
    const cut = ['templates', 'capture', 'hole', '--profile', profile, '--region', '106,126,48,40', '--from'];
    expect((await bot([...cut, MOLES.recording, '--at', '0'], { cwd })).code).toBe(0);
    expect(await readImage(join(profile, 'hole.png'))).toMatchObject({ width: 48, height: 40 });
    expect((await bot(['replay', '--assert-accuracy', '0.99'], { cwd })).stdout).toContain('taught from');

    await writePng(join(cwd, 'large.png'), { width: 1280, height: 800, data: new Uint8Array(4_096_000).fill(255) });
    await bot([...cut, 'large.png'], { cwd });
    expect(await readImage(join(profile, 'hole.png'))).toMatchObject({ width: 24, height: 20 });
    expect((await bot(['templates', 'verify', '--profile', profile])).stdout).toMatch(/^ok +hole +hole.png/);
  });

  it('gets a profile and a picture in the UI, and its session lists its events', async () => {
    const cwd = molesWorkspace();
    const { events } = await playMoles(cwd);
    const ui = await startUi(cwd);
    try {
      const module = `${MOLES.profile}/bot.ts`;
      expect((await ui.call('workspace')).body.bots).toContain(module);
      const place = { profile: 'second', recording: MOLES.recording };
      expect((await ui.call('createProfile', { ...place, bot: module })).status).toBe(200);
      const region = { x: 1, y: 1, width: 9, height: 9 };
      await ui.call('cutChecked', { ...place, ms: 0, name: 'corner', region, hidden: [] });
      const { body } = await ui.call('profile', place);
      expect(body).toMatchObject({ bot: './bot.ts', problem: null, templates: { cut: [{ name: 'corner' }] } });
      expect(readJsonFile(join(cwd, 'second/profile.json')).holes).toHaveLength(6);

      const [{ path }] = (await ui.call('sessions')).body;
      const session = (await ui.call('session', { session: path })).body;
      expect(events.length).toBeGreaterThan(0);
      expect(session.events.map(({ value }) => value).reverse()).toEqual(events);
    } finally {
      await ui.stop();
    }
  });

  it('says that a clip is from another version of its state, and shows no difference', async () => {
    const cwd = molesWorkspace();
    const [profile, out] = [join(cwd, MOLES.profile), join(cwd, 'clip')];
    const { recording, lastClickMs } = await playMoles(cwd);
    await cutClip(recording, { from: lastClickMs - 200, to: 1e6, out, profile });
    expect((await runGate([out], { profile, verify: true })).passed).toBe(true);
    replaceIn(join(profile, 'bot.ts'), "name: 'moles',", "name: 'moles', stateVersion: 2,");
    const { recordings } = await runGate([out, recording], { profile, verify: true });
    expect(recordings.map(({ failures }) => failures)).toEqual([
      [expect.stringMatching(/^this clip cannot be verified: .*stateVersion 1.* now moles at stateVersion 2/)],
      [],
    ]);
  });
});

it("a session's events of format version 1 are read, without a torn last line", () => {
  const path = join(scratch(), 'events.jsonl');
  cpSync(join(ROOT, 'test/fixtures/v1/events.jsonl'), path);
  expect(readEvents(path, 10)).toEqual([
    { at: '2026-03-02T09:00:02.500Z', ms: 2500, name: 'gold', value: 120, data: { gained: 20 } },
    { at: '2026-03-02T09:00:01.000Z', ms: 1000, name: 'mole', value: 'hole2' },
  ]);
  writeFileSync(path, readFileSync(path, 'utf8').replace('"version":1', '"version":9'));
  expect(() => readEvents(path, 10)).toThrow('events format version 9');
});
