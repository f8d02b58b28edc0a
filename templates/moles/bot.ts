import { centreOf, colourShare, defineBot, heldFor, hold, NOTHING_HELD, notCaptured, rectSchema, z } from 'reelbot';
import type { Effect, Frame, Held, Reading, Rect } from 'reelbot';

const FUR = [181, 115, 58] as const;
const IRON = [45, 51, 64] as const;

interface State {
  /** The hole that shows a mole, and since when. */
  mole: Held<string>;
  /** Whether that mole has had its click. */
  whacked: boolean;
  clicks: number;
}

function lookInto(frame: Frame, region: Rect, leastShare: number): Reading {
  const image = frame.crop(region);
  if (!image) return notCaptured(region);
  const [fur, iron] = [colourShare(image, FUR), colourShare(image, IRON)];
  const score = Math.max(fur, iron);
  if (score < leastShare) return { value: null, reason: 'the hole is empty', region, score };
  return { value: fur > iron ? 'mole' : 'bomb', region, score };
}

export default defineBot({
  name: 'moles',
  settings: { holes: z.array(rectSchema), leastShare: z.number().default(0.3) },
  regions: ({ holes }) => holes,
  tunables: () => ({ leastShare: [0.02, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8] }),

  create({ size, holes, leastShare }) {
    const names = holes.map((_, at) => `hole${at + 1}`);
    return {
      size,
      fields: { ...Object.fromEntries(names.map((name) => [name, 'class'])), mole: 'event' },
      values: { ...Object.fromEntries(names.map((name) => [name, ['mole', 'bomb']])), mole: names },
      init: (): State => ({ mole: NOTHING_HELD, whacked: false, clicks: 0 }),
      watch: () => holes,
      pace: () => ({ intervalMs: 50, slowestMs: 100 }),

      see: ({ frame }) => Object.fromEntries(names.map((name, at) => [name, lookInto(frame, holes[at], leastShare)])),

      step(state: State, input) {
        if (input.kind !== 'frame') return { state, effects: [] };
        const { ms, readings } = input;
        const mole = hold(state.mole, names.find((name) => readings[name].value === 'mole') ?? null, ms);
        const whacked = state.whacked && mole.value === state.mole.value;
        // Waiting for a second frame means that one misread cannot send a click.
        const hole = whacked ? null : heldFor(mole, 40, ms);
        if (!hole) return { state: { ...state, mole, whacked }, effects: [] };

        const clicks = state.clicks + 1;
        const effects: Effect[] = [
          { kind: 'event', name: 'mole', value: hole },
          { kind: 'click', id: clicks, ...centreOf(readings[hole].region), expiresMs: ms + 500, label: hole },
        ];
        return { state: { mole, whacked: true, clicks }, effects };
      },
    };
  },
});
