import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { PatchFrame } from '../../src/core/frame.ts';
import { runLoop } from '../../src/core/loop.ts';
import { runGate } from '../../src/gate/gate.ts';
import { RecordedWorld } from '../../src/gate/recorded-world.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { ExactStorage } from '../../src/recording/frame-storage.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { RecordingFiles } from '../../src/recording/recording-files.ts';
import { cutClip } from '../../src/tools/clip/clip.ts';
import { cutLabels } from '../../src/tools/clip/labels.ts';
import { ROOT, scratch } from '../support/cli.ts';
import { grey } from '../support/footage.ts';
import { tablesWorkspace } from '../support/live.ts';

const CHECK = join(ROOT, 'recordings/tables-check');

describe("a clip's labels", () => {
  const cut = (fresh: boolean, ...rows: [string, number, number, string][]) =>
    cutLabels(
      rows.map(([field, fromMs, toMs, value]) => ({ field, fromMs, toMs, value, where: '' })),
      { fromMs: 5000, toMs: 20_000, fresh },
    ).map(({ fromMs, toMs, value }) => [fromMs, toMs, value]);

  it('are trimmed for a reading, and ignored for an event that the cut spoils', () => {
    expect(
      cut(
        false,
        ['screen', 0, 6000, 'paused'],
        ['bite', 4000, 5500, 'yes'],
        ['bite', 5600, 6000, 'yes'],
        ['bite', 19_900, 20_300, 'yes'],
      ),
    ).toEqual([
      [0, 1000, 'paused'],
      [0, 500, 'ignore'],
      [600, 1000, 'yes'],
      [14_900, 15_000, 'ignore'],
    ]);
  });

  it('give a bot that starts fresh a moment, and still count false alarms where no window is left', () => {
    expect(cut(true, ['bite', 5600, 6000, 'yes'], ['outcome', 30_000, 31_000, 'victory'])).toEqual([
      [600, 1000, 'ignore'],
      [0, 15_000, 'none'],
    ]);
  });
});

describe('bot clip', () => {
  it('cuts footage to a span that passes the gate, and remembers where it came from', async () => {
    const [profile, out] = [join(tablesWorkspace(), 'profile'), join(scratch(), 'clip')];
    await cutClip(CHECK, { from: 31_000, to: 62_000, out });
    const { manifest, durationMs } = openRecording(out);
    expect([manifest.origin, Math.round(durationMs / 1000)]).toEqual([openRecording(CHECK).manifest.id, 31]);
    const { passed, recordings } = await runGate([out], { profile, assertAccuracy: 0.99 });
    expect([passed, recordings[0].score?.events.length]).toEqual([true, 6]);
    await expect(cutClip(CHECK, { from: 1e6, to: 2e6, out: join(out, '../none') })).rejects.toThrow(
      /has no frame from/,
    );
  });

  it('keeps a first frame that a checkpoint follows', async () => {
    const frames = Array.from({ length: 160 }, (_, at) => PatchFrame.of(grey({ width: 8, height: 8 }, at)));
    const [source, out] = [join(scratch(), 'source'), join(scratch(), 'clip')];
    const files = new RecordingFiles(source, { id: 'source', source: 'import' });
    const recorder = new Recorder(new ExactStorage(), [files]);
    for (const [at, frame] of frames.entries())
      await recorder.onInput({ kind: 'frame', ms: at * 100, ageMs: 0, frame });
    files.close();
    expect(await cutClip(source, { from: 14_900, to: 15_500, out })).toMatchObject({ startMs: 14_900, frameCount: 6 });
    expect((await openRecording(out).frameAt(0).stored.picture()).data[0]).toBe(149);
  });

  it("starts a run's clip from the bot's state, or without the bot from the checkpoint before", async () => {
    const cwd = tablesWorkspace();
    const [profile, run] = [join(cwd, 'profile'), join(cwd, 'run')];
    const { bot, definition, close } = await loadBot(profile);
    const files = new RecordingFiles(run, {
      id: 'run',
      source: 'live',
      bot: { name: 'tables', stateVersion: definition.stateVersion },
    });
    // A live world gives a frame only when it is due.
    const footage = new RecordedWorld(openRecording(CHECK), bot.size);
    const world = {
      perform() {},
      async next(request) {
        const input = await footage.next(request);
        return input?.kind === 'frame' && input.ms < request.atMs ? world.next(request) : input;
      },
    };
    await runLoop(bot, world, {
      observers: [new Recorder(new ExactStorage(), [files])],
    }).finally(close);
    files.close();

    for (const [given, startSeconds] of [
      [profile, 40],
      [undefined, 30],
    ] as const) {
      const out = join(cwd, `from-${startSeconds}`);
      const { startMs } = await cutClip(run, { from: 40_000, to: 70_000, out, profile: given });
      expect(Math.floor(startMs / 1000)).toBe(startSeconds);
      const [{ verification, frames }] = (await runGate([out], { profile, verify: true })).recordings;
      expect(verification).toMatchObject({ statesCompared: true, difference: null });
      expect(verification?.steps).toBeGreaterThanOrEqual(frames);
    }
  });
});
