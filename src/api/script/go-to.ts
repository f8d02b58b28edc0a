import { suggest } from '../../files/suggest.ts';
import type { ScreenMap, Way } from './screens.ts';
import type { Want } from './state.ts';
import { TimeoutError } from './timeout-error.ts';

/** After this long, a click that left the screen as it was is lost, and an unknown screen is not just loading. */
const PATIENCE_MS = 5000;
/** How often one way between two screens is taken, and the way back too. */
const MOST_TRIES = 3;

export interface Traveller {
  timeoutMs: number;
  ask(want: Want, timeoutMs: number): Promise<unknown>;
  take(way: Way): unknown;
  blame(error: Error): Error;
}

const nullOnTimeout = (error: unknown): null => {
  if (error instanceof TimeoutError) return null;
  throw error;
};

/** Plans afresh from each screen that it arrives on, so that a lost click or a wrong turn costs only time. */
export async function goTo(goal: string, map: ScreenMap, { ask, take, blame, timeoutMs }: Traveller): Promise<void> {
  const { names, signs, back } = map;
  if (!names.includes(goal))
    throw new RangeError(`no screen is called ${JSON.stringify(goal)}. ${suggest(String(goal), names)}`);
  const patienceMs = Math.min(PATIENCE_MS, timeoutMs);
  const look = (forMs: number, not?: string): Promise<string> => ask({ kind: 'screen', signs, not }, forMs) as never;

  const findScreen = async (): Promise<string> => {
    for (let tries = 0; back !== undefined && tries < MOST_TRIES; tries++) {
      const screen = await look(patienceMs).catch(nullOnTimeout);
      if (screen !== null) return screen;
      if (typeof back !== 'string' || (await ask({ kind: 'enabled', name: back }, timeoutMs))) await take(back);
    }
    return look(timeoutMs);
  };

  const tries = new Map<string, number>();
  for (let here = await findScreen(); here !== goal; ) {
    const [next, way = back] = map.firstWay(here, goal) ?? [];
    if (way === undefined) throw blame(new RangeError(`no way leads from the screen ${here} to ${goal}.`));
    if (tries.get(here) === MOST_TRIES)
      throw blame(new TimeoutError(`could not get from the screen ${here} to ${next ?? goal} in ${MOST_TRIES} tries.`));
    tries.set(here, (tries.get(here) ?? 0) + 1);
    await take(way);
    here = (await look(patienceMs, here).catch(nullOnTimeout)) ?? (await findScreen());
  }
}
