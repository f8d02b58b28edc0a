import { Random } from '../../core/random.ts';
import type { Sound } from '../game.ts';
import { SAMPLE_RATE, samplesIn } from '../sound.ts';
import type { PondRules } from './rules.ts';

type Voice = (random: Random) => Float32Array<ArrayBuffer>;

const BED_MS = 1000;
/** The chance, in each second, of a sound that has nothing to do with the line. */
const STRAY_RATE = 0.45;

/** Noise that is dulled above `brightHz`. `loudness` gives its level from the share of its time that has passed. */
function noise(lengthMs: number, brightHz: number, loudness: (share: number) => number): Voice {
  const follow = 1 - Math.exp((-2 * Math.PI * brightHz) / SAMPLE_RATE);
  return (random) => {
    let level = 0;
    return new Float32Array(samplesIn(lengthMs)).map((_, at, { length }) => {
      level += follow * (random.between(-1, 1) - level);
      return level * loudness(at / length);
    });
  };
}

function tone(lengthMs: number, volume: number, pitchHz: (share: number) => number, pulses: number): Voice {
  return () => {
    let phase = 0;
    return new Float32Array(samplesIn(lengthMs)).map((_, at, { length }) => {
      phase += (2 * Math.PI * pitchHz(at / length)) / SAMPLE_RATE;
      return volume * Math.sin(phase) * Math.sin((Math.PI * pulses * at) / length) ** 2;
    });
  };
}

const burst =
  (volume: number) =>
  (share: number): number =>
    volume * Math.min(1, share * 40) * Math.exp(-5 * share);

const VOICES = {
  breeze: noise(BED_MS, 500, () => 0.02),
  rain: noise(BED_MS, 5000, () => 0.025),
  landing: noise(350, 2500, burst(0.35)),
  bite: noise(550, 4000, burst(0.5)),
  nibble: tone(70, 0.03, (share) => 500 + 350 * share, 1),
  thunder: noise(1400, 90, burst(1.6)),
  bird: tone(420, 0.1, (share) => 2700 + 900 * ((share * 3) % 1), 3),
  frog: tone(380, 0.16, (share) => 190 - 40 * share, 5),
  /** Somewhere out of sight, and as like a bite as a sound can be. */
  jumpingFish: noise(400, 3500, burst(0.25)),
};
type VoiceName = keyof typeof VOICES;

const STRAYS: VoiceName[] = ['bird', 'bird', 'frog', 'frog', 'jumpingFish'];

export function pondSounds(rules: PondRules, fromMs: number, toMs: number): Sound[] {
  const { seed, weather } = rules.settings;
  const cues: [VoiceName, number][] = [];
  for (let second = Math.max(0, Math.floor(fromMs / BED_MS)); second * BED_MS < toMs; second++) {
    const random = new Random(seed, 3, second);
    cues.push([weather === 'rain' ? 'rain' : 'breeze', second * BED_MS]);
    if (random.chance(STRAY_RATE)) cues.push([random.pick(STRAYS), second * BED_MS + random.integer(0, BED_MS - 1)]);
  }
  for (const { landMs, nibbles, bite, shake, endMs } of rules.linesUntil(toMs).filter((line) => line.endMs >= fromMs)) {
    const planned: [VoiceName, number][] = [
      ['landing', landMs],
      ['bite', bite.ms],
    ];
    for (const { ms } of nibbles) planned.push(['nibble', ms]);
    if (shake) planned.push(['thunder', shake.ms]);
    cues.push(...planned.filter(([, ms]) => ms <= endMs));
  }
  return cues
    .filter(([, ms]) => ms >= fromMs && ms < toMs)
    .map(([voice, ms]) => ({ id: `${voice} ${ms}`, ms, samples: () => VOICES[voice](new Random(seed, 4, ms)) }));
}
