import type { ArenaGame } from '../game.ts';
import { SAMPLE_RATE } from '../sound.ts';

/** Sounds are scheduled this far ahead, so that they start on time between two frames. */
const AHEAD_MS = 150;
/** A sound that a click has just caused is already a little late, and is still played. */
const BEHIND_MS = 200;

/** Plays a game's sounds through Web Audio. Call the function that it returns with each frame's time. */
export function openSpeaker(game: ArenaGame): (ms: number) => void {
  if (!game.soundsStarting) return () => {};
  const context = new AudioContext();
  // Browsers keep a page silent until someone uses it.
  for (const gesture of ['pointerdown', 'keydown']) addEventListener(gesture, () => void context.resume());
  let scheduled = new Set<string>();
  return (ms) => {
    if (context.state !== 'running') return;
    const sounds = game.soundsStarting?.(ms - BEHIND_MS, ms + AHEAD_MS) ?? [];
    for (const sound of sounds.filter(({ id }) => !scheduled.has(id))) {
      const samples = sound.samples();
      const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
      buffer.copyToChannel(samples, 0);
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(context.currentTime + Math.max(0, sound.ms - ms) / 1000);
    }
    scheduled = new Set(sounds.map(({ id }) => id));
  };
}
