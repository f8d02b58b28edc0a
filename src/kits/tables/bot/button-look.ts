// On video, a change in the confirm rectangle may be the background's. The button is told from it by what is drawn on it.
import { isUnmarked, type Markings, markingsLikeness } from '../../../api/index.ts';

/** The same button, though the video shows through it or round its corners. */
const SAME = 0.6;
/** The same picture. Video that stands this still for this long has stopped. */
const STILL = { likeness: 0.9, forMs: 150 };

export interface ButtonLook {
  /** The markings of the newest frame, and since when they have stood still. */
  last: Markings | null;
  stillSinceMs: number;
  /** The button's own, once it has stood still. They are `proven` when a bet has been placed with it. */
  own: Markings | null;
  proven: boolean;
  /** The markings just before the last choice. */
  empty: Markings | null;
  /** Frames in a row in which its colours were not the empty ones. */
  differingFrames: number;
}

export const UNKNOWN_LOOK: ButtonLook = {
  last: null,
  stillSinceMs: 0,
  own: null,
  proven: false,
  empty: null,
  differingFrames: 0,
};

export function areSameButton(a: Markings, b: Markings): boolean {
  return markingsLikeness(a, b) >= SAME;
}

function isStill({ last }: ButtonLook, markings: Markings): boolean {
  return last !== null && markingsLikeness(last, markings) >= STILL.likeness;
}

/** `differs` says that the rectangle's colours are not its empty ones. Until the button is known, what stands still is it. */
export function isButton(look: ButtonLook, markings: Markings, ms: number, differs: boolean): boolean {
  const { own, empty } = look;
  if (!own) return differs && isStill(look, markings) && ms - look.stillSinceMs >= STILL.forMs;
  // A button that is always there, but dim, keeps its markings, so its colours must change too.
  const isAlwaysThere = empty === null || areSameButton(own, empty);
  return areSameButton(own, markings) && (differs || !isAlwaysThere);
}

export function noteMarkings(look: ButtonLook, markings: Markings, ms: number, isShown: boolean): void {
  if (!isStill(look, markings)) look.stillSinceMs = ms;
  look.last = markings;
  if (isShown && !isUnmarked(markings)) look.own ??= markings;
}
