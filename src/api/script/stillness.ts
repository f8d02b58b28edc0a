import type { ScriptState, Sighting } from './state.ts';

/** A target is still once it has kept its place and its value for this long. */
const STILL_MS = 175;

export const isStill = (sighting: Sighting | undefined, ms: number): boolean =>
  sighting?.found != null && sighting.rest !== undefined && ms - sighting.rest.sinceMs >= STILL_MS;

/** Whether a target that is being waited for will have kept still for long enough within this time. */
export const isStillWithin = ({ seen, ms }: ScriptState, withinMs: number): boolean =>
  Object.values(seen).some((sighting) => !isStill(sighting, ms - withinMs / 2) && isStill(sighting, ms + withinMs));
