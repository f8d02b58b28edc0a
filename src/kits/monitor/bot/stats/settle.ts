import type { Readings } from '../../../../api/index.ts';
import type { StatsReport, StatValue, Turn } from '../state.ts';
import { statFields } from './fields.ts';

/** A field that is unread may be a row that has yet to appear, so it is given longer. */
const READINGS_TO_SETTLE = { allRead: 2, someUnread: 4 };

const figureOf = ({ value, raw, unknownSuffix }: StatValue): number | string | null => (unknownSuffix ? raw : value);

export function beginStats(turn: Turn): void {
  const { settings, state } = turn;
  if (!settings.stats) return;
  const unread = statFields(settings.stats).map(({ name }) => [name, { value: null, raw: '', confidence: 0 }]);
  state.stats = { sinceMs: state.nowMs, fields: Object.fromEntries(unread), agreed: 0 };
  state.readStatsAtMs = 0;
}

/** Reports the stats as they stand, if any are awaited. */
export function finishStats({ state, effects }: Turn, settled: boolean): void {
  if (!state.stats) return;
  const { fields } = state.stats;
  const values = Object.entries(fields).filter(([, field]) => figureOf(field) !== null);
  // Numbers that were still counting up are kept in the report, but are nobody's final figures.
  if (settled)
    for (const [name, field] of values) effects.push({ kind: 'event', name: `final.${name}`, value: figureOf(field) });
  const data: StatsReport = { game: state.gameCount, settled, fields };
  const summary = `${values.length} of ${Object.keys(fields).length} read${settled ? '' : ', not settled'}`;
  effects.push({ kind: 'event', name: 'stats', value: summary, data });
  state.stats = null;
  state.readStatsAtMs = null;
}

/** Takes a frame's stats, if they were read in it, and reports them once they have stopped changing. */
export function followStats(turn: Turn, readings: Readings, takenMs: number): void {
  const { settings, state } = turn;
  const wait = state.stats;
  if (!wait || !settings.stats) {
    state.readStatsAtMs = null;
    return;
  }
  const seen = statFields(settings.stats).map(({ name }) => ({ name, ...readings[`stats.${name}`] }));
  if (!seen.some(({ source }) => source === 'ocr')) return;
  const values = seen.map(({ name, value, score, detail }): [string, StatValue] => [
    name,
    {
      value: value as number | null,
      raw: String(detail?.raw ?? ''),
      confidence: Math.round(score * 100) / 100,
      ...(detail?.unknownSuffix ? { unknownSuffix: true } : {}),
    },
  ]);
  const unchanged = values.every(([name, now]) => name in wait.fields && figureOf(now) === figureOf(wait.fields[name]));
  wait.agreed = unchanged ? wait.agreed + 1 : 1;
  wait.fields = Object.fromEntries(values);
  state.readStatsAtMs = takenMs + settings.stats.settleMs;
  const unread = values.filter(([, now]) => figureOf(now) === null).length;
  const needed = READINGS_TO_SETTLE[unread === 0 ? 'allRead' : 'someUnread'];
  if (unread < seen.length && wait.agreed >= needed) finishStats(turn, true);
}
