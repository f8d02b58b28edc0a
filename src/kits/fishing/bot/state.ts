import type { Effect, Json, Point, Rect, Size } from '../../../api/index.ts';
import type { FishingSettings } from './settings.ts';

/** Casting and reeling pass within one step, so the state never holds them. */
export type Phase = 'searching' | 'monitoring' | 'cooldown';

/** Where the bobber's corner was at one time, on the canvas and with the view's own movement taken out. */
export interface Sample {
  ms: number;
  canvasY: number;
  x: number;
  y: number;
}

/** The changed pixels of one frame. `centreY` is on the canvas. */
export interface MotionSample {
  ms: number;
  count: number;
  centreY: number;
}

/** What a measure is as a rule, and how far the water makes it stray. */
export interface Level {
  usual: number;
  noise: number;
  frames: number;
}

/** A fall that may be a bite. Its heights are with the view's own movement taken out. */
export interface Dip {
  sinceMs: number;
  restY: number;
  lowestY: number;
  /** The depth below the swell that settles it. */
  surePx: number;
  evidence: { [key: string]: Json };
}

/** How this game moves its bobber. Depths are below the swell. */
export interface Habits {
  /** The swell, from crest to trough, and whether a whole wave has been watched. */
  wavePx: number;
  knowsWave: boolean;
  /** The depths of the last few bites. */
  bitesPx: number[];
  /** The deepest and the longest of the dips that came back by themselves. */
  nibble: { depthPx: number; lastedMs: number } | null;
}

/** A bobber that is being followed. */
export interface Track {
  size: Size;
  corner: Point;
  /** The region that is watched around it. */
  roi: Rect;
  landmarks: Rect[];
  /** How far the view has moved since the bobber was found. */
  view: Point;
  /** Its usual score. */
  clarity: number;
  /** It is followed by its colours, since its edges are too unlike the picture's. */
  byColours: boolean;
  /** How much of its colours shows. */
  showing: Level;
  /** Since when it has been in sight without a break. */
  sinceMs: number;
  missingSinceMs: number | null;
  lookedMs: number;
  /** False until it has come to rest. No fall counts before then. */
  settled: boolean;
  samples: Sample[];
  /** The mean distance from its resting place, which waves cause. */
  swellPx: number;
  /** For how long the swell has been measured. */
  restedMs: number;
  motion: MotionSample[];
  /** Its last few seconds at rest. */
  wave: [ms: number, y: number][];
  /** The dip that is in doubt, or that was just reeled. */
  dip: Dip | null;
  wasNibbled: boolean;
}

export interface Hearing {
  /** The rolling level of each band that is listened to, in decibels. */
  bands: { mean: number; variance: number }[];
  /** The last spike, whose size is from 0 to 1. */
  spike: { untilMs: number; size: number } | null;
  /** The recent rises that came with no bite, and how loud each became. */
  beats: { ms: number; decibels: number }[];
}

export interface Metrics {
  casts: number;
  /** Those whose reel was refused are not among them. */
  bites: number;
  /** Bites that the picture alone would not have shown by then. */
  bitesBySound: number;
  losses: number;
  /** Casts after which no bobber was found. */
  notFound: number;
  /** Casts that no fish took in time. */
  timeouts: number;
  /** Present once a reel was blocked or came too late. */
  refusedReels?: number;
}

export interface FishingState {
  phase: Phase;
  /** When the phase began. Null until the first look, and while the page is away. */
  phaseSinceMs: number | null;
  pageAway: boolean;
  /** Present while the operator has it paused. */
  paused?: true;
  nowMs: number;
  /** While searching, this is a bobber that has yet to settle. */
  track: Track | null;
  /** `scale` and `byColours` are the last find's, and `best` is the highest score since the cast. */
  search: { count: number; lastMs: number | null; scale: number; byColours: boolean; best: number };
  /** The cast in progress. It is `tried` once the game was sent it, or should have been. */
  cast: { id: number; tried: boolean; refused?: true } | null;
  failedCastsInARow: number;
  /** Casts in a row, tried or not, whose bobber was not found or was lost. */
  blindCastsInARow: number;
  lastBiteMs: number | null;
  nextActionId: number;
  /** How many more of the recent frames came too slowly than came in time. */
  slowFrames: number;
  warnedOfRate: boolean;
  /** How many pixels around a bobber change from frame to frame. It is the water's, so it outlasts a cast. */
  stirring: Level;
  habits: Habits;
  /** With a `biteSign`, where it last showed. */
  signPlace: Point | null;
  hearing: Hearing;
  metrics: Metrics;
}

/** One step's work in progress: a copy of the state to change, and the effects so far. */
export interface Turn {
  settings: FishingSettings;
  state: FishingState;
  effects: Effect[];
}

export function initialState(): FishingState {
  return {
    phase: 'searching',
    phaseSinceMs: null,
    pageAway: false,
    nowMs: 0,
    track: null,
    search: { count: 0, lastMs: null, scale: 1, byColours: false, best: 0 },
    cast: null,
    failedCastsInARow: 0,
    blindCastsInARow: 0,
    lastBiteMs: null,
    nextActionId: 1,
    slowFrames: 0,
    warnedOfRate: false,
    stirring: { usual: 0, noise: 0, frames: 0 },
    habits: { wavePx: 0, knowsWave: false, bitesPx: [], nibble: null },
    signPlace: null,
    hearing: { bands: [], spike: null, beats: [] },
    metrics: { casts: 0, bites: 0, bitesBySound: 0, losses: 0, notFound: 0, timeouts: 0 },
  };
}

/** Keeps the state and the journal short. Adding 0 turns a negative zero, which JSON cannot hold, into zero. */
export function hundredths(value: number): number {
  return Math.round(value * 100) / 100 + 0;
}
