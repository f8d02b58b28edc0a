import { setTimeout as sleep } from 'node:timers/promises';
import type { ExpectMatcherState, Locator } from '@playwright/test';
import type { Value } from '../core/bot.ts';
import { InputError } from '../core/errors.ts';
import { formatRect } from '../core/geometry.ts';
import type { Image } from '../core/image.ts';
import { suggest } from '../files/suggest.ts';
import { profileNamedBy } from '../gate/find.ts';
import type { RecordingReport } from '../gate/gate.ts';
import { describeMistake, percent, shown } from '../gate/reports/wording.ts';
import { loadBot } from '../host/load-bot.ts';
import { openRecording } from '../recording/recording.ts';
import { inspectImage } from '../tools/inspect/inspect.ts';
import { decodeImage, readImage } from '../vision/image-file.ts';
import { type MatchOptions, match, Template } from '../vision/match/index.ts';
import { playwright } from './playwright.ts';

const POLL_MS = 100;

interface Verdict {
  pass: boolean;
  message(): string;
}

/** One frame of a recording. */
export class Moment {
  readonly recording: string;
  readonly ms: number;

  constructor(recording: string, ms: number) {
    this.recording = recording;
    this.ms = ms;
  }
}

let testProfile: string | undefined;

/** A matcher cannot reach a test's fixtures, so the fixture hands it the profile. */
export function useProfile(profile: string | undefined): void {
  testProfile = profile;
}

function profileOf(subject: Locator | Moment, given = testProfile): string {
  if (given !== undefined) return given;
  if (subject instanceof Moment) return profileNamedBy(openRecording(subject.recording));
  throw new InputError('toRead', 'it has no profile', 'Add `test.use({ profile: DIR })`, or pass `{ profile }`.');
}

/** Judges a recorded frame once. A live element is looked at until it gives the wanted answer or time runs out. */
async function judge(
  { isNot, timeout }: Pick<ExpectMatcherState, 'isNot' | 'timeout'>,
  subject: Locator | Moment,
  verdictOn: (image: Image) => Promise<Verdict> | Verdict,
): Promise<Verdict> {
  if (subject instanceof Moment)
    return verdictOn(await openRecording(subject.recording).frameAt(subject.ms).stored.picture());
  const giveUpAt = performance.now() + timeout;
  for (;;) {
    const verdict = await verdictOn(await decodeImage(await subject.screenshot({ scale: 'css' })));
    if (verdict.pass !== isNot || performance.now() > giveUpAt) return verdict;
    await sleep(POLL_MS);
  }
}

export const expect = playwright.expect.extend({
  toPassGate({ recording, score, script, taughtFrom }: RecordingReport, accuracy = 0.99): Verdict {
    if (!score) throw new InputError(recording, 'it has no labels to assert accuracy with', 'Label the recording.');
    const summary = `${recording}: ${score.weakest} is ${percent(score.accuracy)}, against ${percent(accuracy)}`;
    const caution = taughtFrom ? ['The profile was taught from this footage.'] : [];
    return {
      pass: score.accuracy >= accuracy,
      message: () =>
        [
          summary,
          ...(script?.failure ? [script.failure.message] : []),
          ...caution,
          ...score.mistakes.map(describeMistake),
        ].join('\n'),
    };
  },

  toRepeatLiveRun({ recording, verification, failures }: RecordingReport): Verdict {
    if (!verification) throw new InputError(recording, 'it was not verified', 'Replay it with `{ verify: true }`.');
    return {
      pass: !verification.difference,
      message: () => `${recording}: ${failures[0] ?? 'every step repeats the live run'}`,
    };
  },

  async toRead(
    subject: Locator | Moment,
    expected: Record<string, Value | null>,
    options: { profile?: string; timeout?: number } = {},
  ): Promise<Verdict> {
    const { bot, close } = await loadBot(profileOf(subject, options.profile));
    const fields = Object.keys(bot.fields).filter((field) => bot.fields[field] !== 'event');
    const unknown = Object.keys(expected).find((field) => !fields.includes(field));
    if (unknown) throw new InputError('toRead', `this bot has no reading "${unknown}"`, suggest(unknown, fields));
    return judge({ isNot: this.isNot, timeout: options.timeout ?? this.timeout }, subject, async (image) => {
      const { details } = await inspectImage(bot, image);
      const lines = Object.entries(expected).map(([field, value]) => {
        const { value: seen = null, reason } = details[field] ?? {};
        return {
          right: seen === value,
          text: `${field}: expected ${shown(value)}, saw ${shown(seen)}${reason ? ` (${reason})` : ''}`,
        };
      });
      return { pass: lines.every(({ right }) => right), message: () => lines.map(({ text }) => text).join('\n') };
    }).finally(close);
  },

  async toShow(
    subject: Locator | Moment,
    templateFile: string,
    options: MatchOptions & { timeout?: number } = {},
  ): Promise<Verdict> {
    const template = new Template(await readImage(templateFile));
    return judge({ isNot: this.isNot, timeout: options.timeout ?? this.timeout }, subject, (image) => {
      const { found, score, region, reason } = match(template, image, options);
      const place = `${formatRect(region)}, scoring ${score.toFixed(2)}`;
      return {
        pass: found,
        message: () =>
          found
            ? `${templateFile} is there: ${place}`
            : `${templateFile} is not there (${reason}). The best place is ${place}`,
      };
    });
  },
});
