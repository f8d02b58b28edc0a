import type { ArenaGame } from './game.ts';

export const SAMPLE_RATE = 32_000;
/** No sound lasts longer. */
const LONGEST_SOUND_MS = 2000;

export function samplesIn(ms: number): number {
  return Math.round((ms * SAMPLE_RATE) / 1000);
}

/** All that a game plays in a span of game time, mixed with no browser. */
export function renderSound(game: ArenaGame, fromMs: number, toMs: number): Float32Array {
  const mix = new Float32Array(samplesIn(toMs - fromMs));
  for (const sound of game.soundsStarting?.(fromMs - LONGEST_SOUND_MS, toMs) ?? []) {
    const [samples, start] = [sound.samples(), samplesIn(sound.ms - fromMs)];
    for (let at = Math.max(0, -start); at < Math.min(samples.length, mix.length - start); at++) {
      mix[start + at] += samples[at];
    }
  }
  return mix;
}
