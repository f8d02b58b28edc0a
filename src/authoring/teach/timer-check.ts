// A font reads back whatever labels taught it, right or wrong. A countdown is a test that owes them nothing.
import type { NumberField } from '../../api/numbers.ts';
import { fitFrame } from '../../core/resample.ts';
import type { Recording } from '../../recording/recording.ts';
import { DigitReader, type Font, type Footage } from '../../vision/digits/index.ts';
import type { TeachingFootage } from './from-recordings.ts';

/** A countdown is followed closely for this long. More of it would teach nothing new. */
const FOLLOWED_MS = 120_000;
const COUNTDOWN_INTERVAL_MS = 180;
/** Other fields change slowly, so their crops are spread over the whole recording. */
const OTHER_CROPS = 90;
/** Whole seconds hide up to one, and games do not tick exactly. */
const SLACK_MS = 1300;
const LONGEST_PAIR_MS = 3000;
/** A round has at least this many ticks for its one rise. */
const FEWEST_TICKS = 4;
const MOST_BREAKS_SHARE = 0.03;

async function cropsOf(recording: Recording, { fields, size }: TeachingFootage): Promise<Footage[]> {
  const footage = fields.map(({ name, group, countdown }): Footage => ({ field: name, group, countdown, crops: [] }));
  const otherIntervalMs = Math.max(COUNTDOWN_INTERVAL_MS, recording.durationMs / OTHER_CROPS);
  for (const { ms, stored } of recording.storedFrames()) {
    const isDue = ({ countdown }: NumberField, at: number): boolean => {
      const sinceMs = ms - (footage[at].crops.at(-1)?.ms ?? Number.NEGATIVE_INFINITY);
      return countdown ? ms <= FOLLOWED_MS && sinceMs >= COUNTDOWN_INTERVAL_MS : sinceMs >= otherIntervalMs;
    };
    if (!fields.some(isDue)) continue;
    const frame = fitFrame(await stored.load(), size);
    for (const [at, field] of fields.entries()) {
      const image = isDue(field, at) && frame.crop(field.region);
      if (image) footage[at].crops.push({ ms, image });
    }
  }
  return footage;
}

/** Each field's crops from each recording, in order of time. */
export async function cropsInTime(source: TeachingFootage): Promise<Footage[]> {
  const footage: Footage[] = [];
  for (const recording of source.recordings) footage.push(...(await cropsOf(recording, source)));
  return footage;
}

export interface TimerCheck {
  /** It was read falling by one a second. */
  falls: boolean;
  /** How many of those falls were read. */
  ticks: number;
  reachesEnd: boolean;
  /** Where it is read doing what no countdown does, if that is more than a slip. */
  fault: string | null;
}

export function checkTimers(font: Font, footage: readonly Footage[]): TimerCheck {
  const reader = new DigitReader(font);
  const [rises, leaps]: string[][] = [[], []];
  let [ticks, reachesEnd] = [0, false];
  for (const { field, group, crops } of footage.filter(({ countdown, group }) => countdown && reader.has(group))) {
    const read = crops.flatMap(({ ms, image }) => {
      const { value } = reader.read(image, group);
      return value === null ? [] : { ms, value };
    });
    for (const [at, now] of read.entries()) {
      const before = read[at - 1];
      if (!before || now.value === before.value || now.ms - before.ms > LONGEST_PAIR_MS) continue;
      const move = `${field} goes from ${before.value} to ${now.value} at ${now.ms} ms`;
      if (now.value > before.value) rises.push(move);
      else if ((before.value - now.value) * 1000 <= now.ms - before.ms + SLACK_MS) {
        ticks++;
        reachesEnd ||= now.value <= 1;
      } else leaps.push(move);
    }
  }
  const breaks = [...leaps, ...rises.slice(footage.length + Math.floor(ticks / FEWEST_TICKS))];
  return {
    falls: ticks >= FEWEST_TICKS,
    ticks,
    reachesEnd,
    fault: breaks.length > ticks * MOST_BREAKS_SHARE ? breaks[0] : null,
  };
}
