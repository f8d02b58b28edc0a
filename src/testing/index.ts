import type { TestInfo } from '@playwright/test';
import { findRecordings } from '../gate/find.ts';
import { type GateOptions, type RecordingReport, runGate } from '../gate/gate.ts';
import { pictureOf } from '../gate/reports/picture.ts';
import { useKits } from '../host/kits.ts';
import { loadProfile } from '../host/load-bot.ts';
import { KITS } from '../kits/registry.ts';
import { openRecording } from '../recording/recording.ts';
import { expect, Moment, useProfile } from './matchers.ts';
import { playwright } from './playwright.ts';

export { type BotDriver, driveBot, type Shown } from './drive.ts';
export type { Moment, RecordingReport };
export { expect };

useKits(KITS);

export interface ReelbotOptions {
  /** The profile's folder. Without it, each recording uses the one that it names. */
  profile: string | undefined;
}

export interface Reelbot {
  /** Replays and scores a recording. Its mistakes are attached to the test as pictures. */
  replay(recording: string, options?: Pick<GateOptions, 'profile' | 'labels' | 'verify'>): Promise<RecordingReport>;
  /** The frame on show `ms` after a recording's first, for `toRead` and `toShow`. */
  frameAt(recording: string, ms: number): Moment;
}

async function attachMistakes(
  { recording, profile, score, picture }: RecordingReport,
  testInfo: TestInfo,
): Promise<void> {
  if (picture) await testInfo.attach('where the script went wrong', { path: picture, contentType: 'image/png' });
  for (const mistake of score?.mistakes ?? []) {
    const { png } = await pictureOf(openRecording(recording), (await loadProfile(profile)).settings.size, mistake);
    await testInfo.attach(`${mistake.field} at ${mistake.ms} ms`, { body: png, contentType: 'image/png' });
  }
}

export const test = playwright.test.extend<ReelbotOptions & { reelbot: Reelbot }>({
  profile: [undefined, { option: true }],
  reelbot: [
    async ({ profile }, use, testInfo) => {
      useProfile(profile);
      await use({
        async replay(recording, options) {
          // Nothing is asserted here, so shards never race to write a pass.
          const [report] = (await runGate([recording], { profile, ...options })).recordings;
          await attachMistakes(report, testInfo);
          return report;
        },
        frameAt: (recording, ms) => new Moment(recording, ms),
      });
    },
    { auto: true },
  ],
});

/** Declares one test for each recording under `folder`, so that `--shard` can spread them over machines. */
export function testRecordings(folder = 'recordings', { accuracy = 0.99, verify = false } = {}): void {
  test.describe(() => {
    // Without this, Playwright would keep one file's tests together on one shard.
    test.describe.configure({ mode: 'parallel' });
    for (const dir of findRecordings([folder])) {
      test(dir.replaceAll('\\', '/'), async ({ reelbot }) => {
        const report = await reelbot.replay(dir, { verify });
        expect(report).toPassGate(accuracy);
        if (verify) expect(report).toRepeatLiveRun();
      });
    }
  });
}
