import type { BotView, PartView } from '../../../api/index.ts';
import { sureFallPx } from './dips.ts';
import { trackedFall } from './fall.ts';
import { spikeAt } from './hearing.ts';
import { motionFall } from './motion-rule.ts';
import type { FishingSettings } from './settings.ts';
import { type FishingState, hundredths, type Metrics, type Phase } from './state.ts';
import { activity } from './status.ts';

const PHASES: Phase[] = ['searching', 'monitoring', 'cooldown'];

export interface FishingView extends BotView {
  parts: (PartView & { facts: { [Key in keyof Metrics]: Metrics[Key] } })[];
}

/** What a bite is judged by. */
export interface BiteSigns {
  fallPx: number;
  neededPx: number;
  pxPerSec: number;
  neededPxPerSec: number;
  /** From 0 to 1. Null if the profile does not listen. */
  splash: number | null;
}

/** Null unless a bobber is being watched for a bite, or has just given one. */
export function biteSigns(settings: FishingSettings, state: FishingState): BiteSigns | null {
  const { track, phase, lastBiteMs, nowMs, hearing } = state;
  const hasJustBitten = lastBiteMs === nowMs;
  if (!track || !(hasJustBitten || (phase === 'monitoring' && track.missingSinceMs === null))) return null;
  const fall = settings.biteRule === 'motion' ? motionFall(track, settings) : trackedFall(track, settings);
  return (
    fall && {
      fallPx: hundredths(fall.deltaY),
      neededPx: hundredths(sureFallPx({ settings, state, effects: [] }, track, fall)),
      pxPerSec: Math.round(fall.velocity),
      neededPxPerSec: settings.minVelocityPxPerSec,
      splash: settings.audioEnabled ? spikeAt(hearing, nowMs) : null,
    }
  );
}

export function view(state: FishingState): FishingView {
  const part = {
    name: 'fishing',
    phase: state.phase,
    phases: PHASES,
    reason: activity(state),
    facts: { ...state.metrics },
  };
  return { parts: [part], commands: ['cast', 'reset'] };
}
