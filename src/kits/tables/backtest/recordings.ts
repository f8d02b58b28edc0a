import { existsSync } from 'node:fs';
import { z } from 'zod';
import type { Effect } from '../../../core/bot.ts';
import { InputError } from '../../../core/errors.ts';
import { profileNamedBy } from '../../../gate/find.ts';
import { replay } from '../../../gate/replay.ts';
import { loadBot } from '../../../host/load-bot.ts';
import type { LoadedBot } from '../../../host/profile.ts';
import { damaged } from '../../../recording/journal.ts';
import { IGNORE, type Label, NONE, readLabels } from '../../../recording/labels.ts';
import { LABELS_FILE, recordingFile } from '../../../recording/manifest.ts';
import { openRecording, type Recording } from '../../../recording/recording.ts';
import type { Winner } from '../bot/patterns.ts';
import { inTimeOrder, type PastRound, roundId, type Series } from './series.ts';

/** The share of its changes in which a count may seem to leap, because a label was left out. */
const MOST_LEAPS = 0.125;

const roundSchema = z.object({ table: z.int(), winner: z.enum(['B', 'P', 'T']).nullable(), afterRestart: z.boolean() });

/** A round that was reported unfinished at a stop is replaced by its later report. */
function seriesOfEffects(dir: string, effects: Effect[], startEpochMs?: number): Series {
  const rounds = new Map<string, PastRound>();
  for (const effect of effects) {
    if (effect.kind !== 'event' || !/^table\d+\.round$/.test(effect.name)) continue;
    const round = roundSchema.safeParse(effect.data).data;
    if (!round) throw damaged(dir, `its report of ${effect.name} ${effect.value} is not that of a round`);
    const id = startEpochMs === undefined ? undefined : roundId(startEpochMs, round.table, Number(effect.value));
    rounds.set(`${effect.name} ${effect.value}`, { ...round, id });
  }
  return [...rounds.values()];
}

function journalledEffects(recording: Recording): Effect[] {
  const effects: Effect[] = [];
  for (const entry of recording.entries()) if (entry.kind === 'result') effects.push(...(entry.result.effects ?? []));
  return effects;
}

async function replayedEffects(recording: Recording, loaded: LoadedBot): Promise<Effect[]> {
  const effects: Effect[] = [];
  const observers = [{ onStep: (step: { effects: Effect[] }): void => void effects.push(...step.effects) }];
  await replay(recording, loaded.bot, { identity: loaded.definition, observers }).finally(() => loaded.close());
  return effects;
}

/** When a table's labelled counts fell. Hand totals fall all the time, and are told from counts by their leaps. */
function resetTimes(labels: Label[], table: number): number[] {
  const changes = ['blue', 'red'].flatMap((side) => {
    const shown = labels.filter(
      ({ field, value }) => field.toLowerCase() === `table${table}.${side}` && /^\d+$/.test(value),
    );
    return shown.slice(1).map(({ value, fromMs }, at) => ({ by: Number(value) - Number(shown[at].value), ms: fromMs }));
  });
  const falls = changes.filter(({ by }) => by < 0);
  const leaps = changes.filter(({ by }) => by > 1);
  return leaps.length > changes.length * MOST_LEAPS ? [] : falls.map(({ ms }) => ms);
}

function winnerOf({ value, where }: Label): Winner | null {
  if (value === IGNORE) return null;
  if (/^[BPT]$/i.test(value)) return value.toUpperCase() as Winner;
  throw new InputError(where, `"${value}" is not a result`, `Write B, P, T or ${IGNORE}.`);
}

function seriesOfLabels(unsorted: Label[]): Series {
  const labels = unsorted.toSorted((a, b) => a.fromMs - b.fromMs);
  const byTable = new Map<number, Label[]>();
  for (const label of labels) {
    const table = Number(/^table(\d+)\.result$/i.exec(label.field)?.[1]);
    if (table && label.value !== NONE) byTable.set(table, [...(byTable.get(table) ?? []), label]);
  }
  const rounds = [...byTable].flatMap(([table, results]) => {
    const resets = resetTimes(labels, table);
    return results.map((label, at) => {
      const afterRestart = at > 0 && resets.some((ms) => ms > results[at - 1].fromMs && ms <= label.fromMs);
      return { table, winner: winnerOf(label), afterRestart, ms: label.fromMs };
    });
  });
  return inTimeOrder(rounds);
}

/** The rounds that a bot journalled, or else the labelled ones, or else those that a replay finds. */
export async function seriesOfRecording(dir: string, profileDir: string | undefined): Promise<Series> {
  const recording = openRecording(dir);
  const { bot, clockStartEpochMs } = recording.manifest;
  if (bot) return seriesOfEffects(dir, journalledEffects(recording), clockStartEpochMs);
  const labelsPath = recordingFile(dir, LABELS_FILE);
  const labelled = existsSync(labelsPath) ? seriesOfLabels(readLabels(labelsPath)) : [];
  if (labelled.length > 0) return labelled;
  const loaded = await loadBot(profileDir ?? profileNamedBy(recording));
  return seriesOfEffects(dir, await replayedEffects(recording, loaded));
}
