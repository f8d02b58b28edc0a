import type { Step } from '../../core/loop.ts';
import { SILENCE_DB } from '../../core/sound.ts';
import { median } from '../../core/statistics.ts';
import { spikeAt } from './bot/hearing.ts';
import { bandsHeard, type FishingSettings } from './bot/settings.ts';
import type { FishingState } from './bot/state.ts';
import { type BiteSigns, biteSigns } from './bot/view.ts';

const SPAN_MS = 12_000;

/** The last few seconds of what the fishing bot saw and heard. A bite is too brief to be caught by sampling the state. */
export interface FishingTrace {
  spanMs: number;
  signs: BiteSigns | null;
  falls: [ms: number, fallPx: number, neededPx: number][];
  /** Null if the profile does not listen. */
  sounds: [ms: number, decibels: number, splash: number][] | null;
  bites: [ms: number][];
}

export class FishingTracer {
  readonly trace: FishingTrace;
  readonly #settings: FishingSettings;

  constructor(settings: FishingSettings) {
    this.#settings = settings;
    this.trace = { spanMs: SPAN_MS, signs: null, falls: [], sounds: settings.audioEnabled ? [] : null, bites: [] };
  }

  onStep({ input, state: given, effects }: Step): void {
    const { trace } = this;
    const state = given as FishingState;
    const { ms } = input;
    if (input.kind === 'frame') {
      trace.signs = biteSigns(this.#settings, state);
      if (trace.signs) trace.falls.push([ms, trace.signs.fallPx, trace.signs.neededPx]);
    } else if (input.kind === 'audio') {
      const level = median(bandsHeard(this.#settings).map((band) => input.levels[band] ?? SILENCE_DB));
      trace.sounds?.push([ms, Math.round(level), spikeAt(state.hearing, ms)]);
    }
    if (effects.some((effect) => effect.kind === 'event' && effect.name === 'bite')) trace.bites.push([ms]);
    for (const list of [trace.falls, trace.sounds ?? [], trace.bites]) while (list[0]?.[0] < ms - SPAN_MS) list.shift();
  }
}
