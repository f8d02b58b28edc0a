import type { Battle, Phase } from './battles.ts';

export const FADE_MS = 200;
const COUNT_UP_MS = 1200;

/** One moment of the game. */
export interface View {
  battle: Battle;
  phase: Phase;
  /** Since the phase began. */
  ageMs: number;
  playedMs: number;
  /** How far the screen has faded in, from 0 to 1. */
  shown: number;
  /** How far the stats have counted up, from 0 to 1. */
  counted: number;
}

export function viewOf(battle: Battle, ms: number): View {
  const index = Math.max(
    0,
    battle.phases.findLastIndex(({ fromMs }) => fromMs <= ms),
  );
  const phase = battle.phases[index];
  const ageMs = ms - phase.fromMs;
  const fades = phase.screen !== null && (phase.screen !== 'in_game' || phase.playedMs === 0);
  return {
    battle,
    phase,
    ageMs,
    playedMs: phase.playedMs + (phase.running ? ageMs : 0),
    shown: fades ? Math.min(1, ageMs / FADE_MS) : 1,
    counted: Math.max(0, Math.min(1, (ageMs - FADE_MS) / COUNT_UP_MS)),
  };
}
