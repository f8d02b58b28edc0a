import { median, SILENCE_DB, SOUND_INTERVAL_MS } from '../../../api/index.ts';
import { bandsHeard, type FishingSettings } from './settings.ts';
import { type Hearing, hundredths } from './state.ts';

const MEMORY_MS = 2000;
const RATE = SOUND_INTERVAL_MS / MEMORY_MS;
/** Anything quieter is as good as silence, so that a codec's hiss after a pause is no spike. */
const QUIET_DB = SILENCE_DB + 20;
/** A steady hum has next to no deviation, and a bird in one band must not deafen it to a splash. */
const DEVIATION_DB = { least: 1.5, most: 4 };
/** A spike has its full size at this many times the level that makes it one. */
const FULL_SPIKE = 1.5;
/** A rise is part of the music if this many others, nearly as loud, came lately. Each lasts up to `apartMs`. */
const MUSIC = { beats: 4, memoryMs: 8000, withinDb: 3, apartMs: 250, excess: 0.6 };

/** Notes a rise, and says whether it is like those before it. */
function isMusic(hearing: Hearing, ms: number, decibels: number): boolean {
  const earlier = hearing.beats.filter((beat) => ms - beat.ms <= MUSIC.memoryMs);
  const same = ms - (earlier.at(-1)?.ms ?? Number.NEGATIVE_INFINITY) < MUSIC.apartMs ? earlier.pop() : undefined;
  const beat = { ms: same?.ms ?? ms, decibels: Math.max(decibels, same?.decibels ?? decibels) };
  hearing.beats = [...earlier, beat];
  return earlier.filter((other) => other.decibels >= beat.decibels - MUSIC.withinDb).length >= MUSIC.beats;
}

/** The sound of a bite is no beat, however often fish bite. */
export function forgetLastBeat(hearing: Hearing, ms: number, { audioWindowMs }: FishingSettings): void {
  hearing.beats = hearing.beats.filter((beat) => ms - beat.ms > audioWindowMs);
}

/** A splash is broad, so most of the bands must rise at once. A bird or a frog lifts one or two. */
export function hear(hearing: Hearing, levels: number[], ms: number, settings: FishingSettings): void {
  const rises = bandsHeard(settings).map((band, at) => {
    const level = Math.max(QUIET_DB, levels[band] ?? QUIET_DB);
    const { mean, variance } = hearing.bands[at] ?? { mean: level, variance: 0 };
    const rise = level - mean;
    hearing.bands[at] = {
      mean: hundredths(mean + rise * RATE),
      variance: hundredths(variance + (rise * rise - variance) * RATE),
    };
    return rise / Math.max(DEVIATION_DB.least, Math.min(DEVIATION_DB.most, Math.sqrt(variance)));
  });
  const excess = median(rises) / settings.audioSpikeFactor;
  if (excess < MUSIC.excess) return;
  const decibels = Math.round(median(bandsHeard(settings).map((band) => levels[band] ?? QUIET_DB)));
  if (isMusic(hearing, ms, decibels) || excess < 1) return;
  const size = Math.max(spikeAt(hearing, ms), hundredths(Math.min(1, excess / FULL_SPIKE)));
  hearing.spike = { untilMs: ms + settings.audioWindowMs, size };
}

export function spikeAt({ spike }: Hearing, ms: number): number {
  return spike && ms <= spike.untilMs ? spike.size : 0;
}
