import type { Bot, Input, Readings, Value } from '../../core/bot.ts';
import { PatchFrame } from '../../core/frame.ts';
import type { Image } from '../../core/image.ts';
import { runLoop, type Step } from '../../core/loop.ts';

export interface Inspection {
  /** Null where nothing was read. */
  readings: Record<string, Value | null>;
  /** Each reading in full, with regions in pixels of the profile's size. */
  details: Readings;
  tookMs: number;
}

/** What a bot reads in a picture, when that is the first frame that it gets. */
export async function inspectImage(bot: Bot, image: Image): Promise<Inspection> {
  const inputs: Input[] = [{ kind: 'frame', ms: 0, ageMs: 0, frame: PatchFrame.of(image) }];
  const steps: Step[] = [];
  await runLoop(
    bot,
    { next: () => inputs.shift() ?? null, perform: () => {} },
    { observers: [{ onStep: (step) => void steps.push(step) }], stopwatch: () => performance.now() },
  );
  const details = { ...steps[0].readings };
  for (const [field, kind] of Object.entries(bot.fields))
    if (bot.seeField && kind !== 'event') details[field] = await bot.seeField(field, PatchFrame.of(image));
  const readings = Object.fromEntries(Object.entries(details).map(([name, { value }]) => [name, value]));
  return { readings, details, tookMs: Math.round(steps[0].tookMs * 10) / 10 };
}
