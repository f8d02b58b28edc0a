import type { ClassField } from '../../api/classes.ts';
import type { Size } from '../../core/geometry.ts';
import { groupBy } from '../../core/lists.ts';
import { fitFrame } from '../../core/resample.ts';
import { expectedValue, IGNORE, type Label } from '../../recording/labels.ts';
import type { Recording } from '../../recording/recording.ts';
import { balanced, cleanNumberText, type Sample, spread } from '../../vision/digits/index.ts';

/** Somewhat more than teaching uses, however long the recording is. */
const CROPS_A_GROUP = 500;

interface Wanted {
  frameIndex: number;
  field: ClassField;
  label: Label;
  text: string | null;
}

/** The label's own spelling where it is plain, so that 0120 and 12:05 keep their form. */
function numberOf(label: Label): string | null {
  const value = expectedValue(label, 'number');
  return value === null ? null : (cleanNumberText(label.value) ?? String(value));
}

/** The index of the first time that is `ms` or later. */
function firstAtOrAfter(times: readonly number[], ms: number): number {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] < ms) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The frames that a label covers, less the one at each edge, as an edge may be off by a frame. */
function framesOf(label: Label, times: readonly number[]): number[] {
  const [from, to] = [firstAtOrAfter(times, label.fromMs), firstAtOrAfter(times, label.toMs)];
  const frames = Array.from({ length: to - from }, (_, at) => from + at);
  return spread(frames.length >= 3 ? frames.slice(1, -1) : frames, 100);
}

/** Crops for the labels of these fields, shared out between the values that each field shows. */
export async function labelledCrops(
  recording: Recording,
  labels: readonly Label[],
  fields: readonly ClassField[],
  size: Size,
  textOf: (label: Label) => string | null = numberOf,
): Promise<Sample[]> {
  const times = Array.from(recording.storedFrames(), ({ ms }) => ms);
  const offered = labels.flatMap((label): Wanted[] => {
    const field = fields.find(({ name }) => name === label.field);
    if (!field || label.value === IGNORE) return [];
    const text = textOf(label);
    return framesOf(label, times).map((frameIndex) => ({ frameIndex, field, label, text }));
  });
  const wanted = [...groupBy(offered, ({ field }) => field.group).values()].flatMap((group) =>
    balanced(group, CROPS_A_GROUP, ({ field, text }) => `${field.name} ${text}`),
  );
  const byFrame = groupBy(wanted, ({ frameIndex }) => frameIndex);
  const samples: Sample[] = [];
  let frameIndex = 0;
  for (const { ms, stored } of recording.storedFrames()) {
    const here = byFrame.get(frameIndex++);
    if (!here) continue;
    const frame = fitFrame(await stored.load(), size);
    for (const { field, label, text } of here) {
      const image = frame.crop(field.region);
      if (image)
        samples.push({
          field: field.name,
          group: field.group,
          image,
          text,
          where: `${label.where} (${ms} ms)`,
          row: label.where,
        });
    }
  }
  return samples;
}
