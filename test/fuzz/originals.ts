import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PatchFrame } from '../../src/core/frame.ts';
import { runLoop } from '../../src/core/loop.ts';
import { loadBot, loadProfile } from '../../src/host/load-bot.ts';
import { copySpan } from '../../src/recording/copy-span.ts';
import { ExactStorage } from '../../src/recording/frame-storage.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { RecordingFiles } from '../../src/recording/recording-files.ts';
import { readImage } from '../../src/vision/image-file.ts';
import { ROOT } from '../support/cli.ts';
import { paint, scriptedWorld } from '../support/footage.ts';
import { FROZEN } from '../support/frozen.ts';

export const BOTS = ['tables', 'monitor', 'fishing'] as const;
/** The part of the pond that is kept, since a whole one would make every case slow. */
const POND = { x: 0, y: 0, width: 160, height: 90 };

async function footageFor(name: (typeof BOTS)[number]): Promise<PatchFrame[]> {
  if (name === 'monitor') {
    const screens = ['in_game', 'in_game', 'in_game', 'victory', 'victory', 'victory'];
    return Promise.all(screens.map(async (screen) => PatchFrame.of(await readImage(join(FROZEN, `${screen}.png`)))));
  }
  if (name === 'tables') {
    const recording = openRecording(join(ROOT, 'recordings/tables-check'));
    return Promise.all([0, 0, 0, 0, 0, 0].map((ms) => recording.frameAt(ms).stored.load()));
  }
  const bobber = await readImage(join(FROZEN, 'fishing/bobber.png'));
  return [0, 0, 1, 0, 8, 9].map((dip) =>
    PatchFrame.of(
      paint(POND, (x, y) => {
        const [left, top] = [x - 60, y - 20 - dip];
        const at = (top * bobber.width + left) * 4;
        const inside =
          left >= 0 && left < bobber.width && top >= 0 && top < bobber.height && bobber.data[at + 3] === 255;
        return inside ? [...bobber.data.subarray(at, at + 3)] : [30, 80 + (y % 7), 130];
      }),
    ),
  );
}

const signalsAt = (ms: number) => [
  { kind: 'audio', ms, levels: [-60, -60, -50, -50, -40, -40, -60, -70] },
  { kind: 'actionResult', ms, id: 1, status: 'done' },
  { kind: 'cpu', ms, hostPercent: 20 },
];
const ENDING = [
  { kind: 'userClick', ms: 3000, x: 5, y: 5 },
  { kind: 'captureFailed', ms: 3000, reason: 'slow' },
  { kind: 'page', ms: 3100, event: 'reloaded' },
  { kind: 'command', ms: 3200, command: { name: 'patterns', table: 1, text: 'BBB-P' } },
  { kind: 'tick', ms: 90_000 },
  { kind: 'command', ms: 90_000, command: { name: 'stop' } },
];
const LABELS = {
  tables: 'scoreboard,0,500,5255\ntable1.timer,500,900,ignore\ntable1.result,0,1000,none\ntable2.result,0,900,B',
  monitor: 'screen,0,400,victory\nscreen,400,900,none\noutcome,0,2000,victory',
  fishing: 'bite,300,1500,yes\nbite,1500,1600,ignore',
};

/** The profile spells out its defaults, so that each of them gets mutated too. */
async function writeProfile(name: (typeof BOTS)[number], dir: string) {
  cpSync(join(FROZEN, name), dir, { recursive: true });
  const own = {
    tables: { ocrFallback: false },
    monitor: {},
    fishing: { size: { width: POND.width, height: POND.height }, selection: POND },
  };
  writeFileSync(join(dir, 'profile.json'), JSON.stringify({ ...(await loadProfile(dir)).settings, ...own[name] }));
}

/** Lays out the sound files that cases start from: for each bot, a profile and a short cut of a live run. */
export async function writeOriginals(root: string): Promise<void> {
  cpSync(join(FROZEN, 'recording'), join(root, 'lamp/recording'), { recursive: true });
  cpSync(join(FROZEN, 'data/2026-03-02_09-00-00'), join(root, 'session'), { recursive: true });
  for (const name of BOTS) {
    const dir = join(root, name);
    await writeProfile(name, join(dir, 'profile'));
    const { bot, definition } = await loadBot(join(dir, 'profile'));
    const manifest = { id: name, source: 'live', bot: { name, stateVersion: definition.stateVersion } } as const;
    const inputs = (await footageFor(name)).flatMap((frame, at) => [
      { kind: 'frame', ms: at * 500, ageMs: 0, frame },
      ...signalsAt(at * 500),
    ]);
    const whole = new RecordingFiles(join(dir, 'whole'), manifest);
    const states: unknown[] = [];
    await runLoop(bot, scriptedWorld([...inputs, ...ENDING]), {
      observers: [new Recorder(new ExactStorage(), [whole]), { onStep: ({ state }) => void states.push(state) }],
    });
    whole.close();
    const cut = new RecordingFiles(join(dir, 'recording'), manifest);
    const state = states[inputs.findIndex(({ ms }) => ms === 1500) - 1];
    copySpan(openRecording(join(dir, 'whole')), cut, {
      fromMs: 1500,
      toMs: Number.POSITIVE_INFINITY,
      start: { state },
    });
    cut.close();
    writeFileSync(join(dir, 'recording/labels.csv'), `field,from_ms,to_ms,value\n${LABELS[name]}\n`);
  }
}
