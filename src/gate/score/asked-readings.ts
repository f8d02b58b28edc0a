import type { Bot, Readings } from '../../core/bot.ts';
import type { Step } from '../../core/loop.ts';
import { IGNORE, type Label } from '../../recording/labels.ts';

/** A frame's readings, with each field that has a label there, for a bot that looks only for what it needs. */
export async function withLabelledFields(
  { seeField, fields }: Pick<Bot, 'seeField' | 'fields'>,
  labels: readonly Label[],
  { input, readings }: Step,
  ms: number,
): Promise<Readings> {
  const all = { ...readings };
  if (!seeField || input.kind !== 'frame') return all;
  const here = labels.filter(({ fromMs, toMs, value }) => fromMs <= ms && ms < toMs && value !== IGNORE);
  for (const { field } of here) if (fields[field] !== 'event') all[field] = await seeField(field, input.frame);
  return all;
}
