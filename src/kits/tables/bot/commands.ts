import type { Command } from '../../../api/index.ts';
import { emit } from './events.ts';
import { requestStop } from './limits.ts';
import { normalisePatterns, PatternError } from './patterns.ts';
import type { Turn } from './state.ts';

/** Carries out an operator's command. Without `table` it is for every table. One that cannot be done changes nothing. */
export function obey(turn: Turn, command: Command): void {
  const refusal = carryOut(turn, command);
  if (refusal) turn.effects.push({ kind: 'event', name: 'refused', value: refusal });
}

function carryOut(turn: Turn, command: Command): string | null {
  const { state } = turn;
  const chosen = [...state.tables.keys()].filter((index) => command.table === undefined || command.table === index + 1);
  if (chosen.length === 0)
    return `there is no table ${command.table}; they are numbered from 1 to ${state.tables.length}`;
  // A table that a money limit has stopped goes on only if it is named.
  const pausable = chosen.filter((index) => command.table !== undefined || state.tables[index].paused !== 'limit');
  switch (command.name) {
    case 'stop':
      if (command.table !== undefined) return setPaused(turn, pausable, true);
      requestStop(turn, typeof command.reason === 'string' ? command.reason : 'the operator stopped it');
      return null;
    case 'start':
      if (command.table === undefined) Object.assign(state, { run: 'running', stop: null });
      return setPaused(turn, pausable, false);
    case 'pause':
    case 'resume':
      return setPaused(turn, pausable, command.name === 'pause');
    case 'patterns':
      return typeof command.text === 'string' ? setPatterns(turn, chosen, command.text) : 'patterns needs their text';
    default:
      return `"${command.name}" is not a command; use start, stop, pause, resume or patterns`;
  }
}

function setPaused(turn: Turn, chosen: number[], paused: boolean): null {
  for (const index of chosen) {
    const table = turn.state.tables[index];
    if (table.paused === (paused ? 'operator' : null)) continue;
    table.paused = paused ? 'operator' : null;
    Object.assign(table.progress, { waitedMs: 0, isReported: false });
    table.untakenBets = 0;
    emit(turn, index, paused ? 'paused' : 'resumed', 'operator');
  }
  return null;
}

function setPatterns(turn: Turn, chosen: number[], text: string): string | null {
  try {
    const patterns = normalisePatterns(text);
    for (const index of chosen) {
      turn.state.tables[index].patterns = patterns;
      emit(turn, index, 'patterns', patterns, { table: index + 1 });
    }
    return null;
  } catch (error) {
    if (error instanceof PatternError) return `the patterns are unchanged: ${error.message}`;
    throw error;
  }
}
