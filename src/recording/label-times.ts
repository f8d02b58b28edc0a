import { InputError } from '../core/errors.ts';
import type { NumberStyle } from '../files/numbers.ts';

const CLOCK = /^(?:(\d+):(?=\d\d:))?(\d+):(\d\d)(?:[.,](\d+))?$/;
const WITH_UNITS = /^(?:(\d+) ?h ?)?(?:(\d+) ?min ?|(\d+) ?m ?(?=\d))?(?:(\d+)(?:([.,])(\d+))? ?s(?:ecs?|econds?)?)?$/;
const HOW_TO_WRITE = 'Write a time as 83500 (milliseconds), 83.5s or 1:23.5.';

export const withoutMs = (time: string): string => time.replace(/(?<=\d)\s?ms$/i, '');

function toMs(hours = '0', minutes = '0', seconds = '0', fraction = '0'): number {
  return (
    ((Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000 + Math.round(Number(`.${fraction}`) * 1000)
  );
}

/** A time on a clock or with its units, or null if the cell is neither. */
function spelledTime(cell: string, where: string): number | null {
  const text = cell.normalize('NFKC').toLowerCase();
  const refuse = (cause: string): never => {
    throw new InputError(where, `the time "${cell}" ${cause}`, HOW_TO_WRITE);
  };
  if (text.includes(':')) {
    const [whole, hours, minutes, seconds, fraction] = CLOCK.exec(text) ?? [];
    if (!whole) refuse('is not plainly minutes and seconds, with any fraction after a point');
    if (Number(seconds) >= 60 || (hours && Number(minutes) >= 60)) refuse('has 60 or more in a place that goes to 59');
    return toMs(hours, minutes, seconds, fraction);
  }
  if (/^[\d.,]+ ?m$/.test(text)) refuse('could be minutes or milliseconds');
  const [whole, hours, min, m, seconds, mark, fraction] = WITH_UNITS.exec(text) ?? [];
  if (!whole) return null;
  if (mark === ',' && fraction.length === 3 && Number(seconds) > 0) refuse('could be thousands or a fraction');
  return toMs(hours, min ?? m, seconds, fraction);
}

/** A row's two times, in milliseconds. A bare number is milliseconds already. */
export function parseSpan(cells: Record<'from_ms' | 'to_ms', string>, style: NumberStyle, where: string): number[] {
  const times = (['from_ms', 'to_ms'] as const).map((column) => {
    const cell = cells[column];
    const spelled = spelledTime(cell, where);
    if (spelled !== null) return { ms: spelled, isSpelled: true };
    const plain = style.plain(withoutMs(cell), where);
    if (plain !== null) return { ms: Number(plain), bare: withoutMs(cell) === cell ? cell : undefined };
    const cause = cell ? `${column} is "${cell}", which is not a number` : `${column} is empty`;
    throw new InputError(where, cause, `${HOW_TO_WRITE} Delete the row if it is not a label.`);
  });
  const doubtful = times.find(({ ms, bare }) => bare && ms > 0 && ms < 1000);
  if (doubtful && times.some(({ isSpelled }) => isSpelled)) {
    const { bare } = doubtful;
    throw new InputError(where, `"${bare}" could be seconds or milliseconds`, `Write ${bare}s or ${bare}ms.`);
  }
  return times.map(({ ms }) => ms);
}
