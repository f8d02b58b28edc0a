import type { Image } from '../../../core/image.ts';
import { groupBy } from '../../../core/lists.ts';
import { percentile } from '../../../core/statistics.ts';
import { balanced, type Draft, type Example } from './draft.ts';
import { learnInk } from './ink-map.ts';
import { clearest, type Learned, learn } from './learn.ts';
import { firstDrafts } from './pose.ts';
import type { Sample } from './sample.ts';
import { SLOT_FLOOR } from './slots.ts';

export const LESSON_CROPS = 120;

/** One field's crops from one recording, in order of time. */
export interface Footage {
  field: string;
  group: string;
  countdown: boolean;
  crops: { ms: number; image: Image }[];
}

export type Labelled = Sample & { text: string };

export const imagesOf = (footage: readonly Footage[]): Image[] =>
  footage.flatMap(({ crops }) => crops.map((c) => c.image));

export function sampleOf({ field, group }: Footage, { ms, image }: Footage['crops'][number], text: string): Labelled {
  return { field, group, image, text, where: `${field} at ${ms} ms` };
}

function examplesOf(samples: readonly Labelled[]): Example[] {
  const runs = [...groupBy(samples, ({ field, text }) => `${field} ${text}`).values()];
  const all = runs.flatMap((members, run) => members.map(({ image, text }): Example => ({ image, text, run })));
  return balanced(all, LESSON_CROPS, ({ run }) => run);
}

/** As `refine`, but from generic digits posed afresh, so that nothing learned from earlier labels lingers. */
export function relearn(near: Draft, samples: readonly Labelled[]): Learned {
  return clearest(firstDrafts(examplesOf(samples), near).map((draft) => refine(draft, samples)));
}

/** Learns the labelled crops' own shapes, and their ink if that makes them clearer. */
export function refine(draft: Draft, samples: readonly Labelled[]): Learned {
  const examples = examplesOf(samples);
  const plain = learn(draft, examples, 2);
  if (plain.kept.length === 0) return plain;
  const inked = learn({ ...draft, ink: learnInk(plain.draft, plain.kept) }, examples, 2);
  return inked.quality > plain.quality * 1.05 ? inked : plain;
}

/** A fit that a learned digit seldom falls below, and that clutter and other characters seldom reach. */
export function fitFloor({ kept }: Learned): number {
  const fits = kept.flatMap(({ hits }) => hits.map((hit) => hit.fit));
  return Math.max(SLOT_FLOOR, (percentile(fits, 0.2) || 0) - 0.13);
}
