import type { Point, Rect, Size } from '../../core/geometry.ts';
import { Random } from '../../core/random.ts';
import { type PondSettings, WATERS, type Water } from './options.ts';

export const POND_SIZE: Size = { width: 800, height: 450 };
export const HORIZON_Y = 150;
export const ROD_TIP: Point = { x: 668, y: 214 };
const LANDING_AREA: Rect = { x: 150, y: 225, width: 400, height: 135 };

export const FLIGHT_MS = 600;
/** How long the fish holds on. */
export const HOOKED_MS = 1500;
const SHAKE_MS = 650;
const SHORTEST_WAIT_MS = 2000;
const NIBBLE_MS = 280;
const NIBBLE_GAP_MS = 700;
const FARTHEST_DRIFT_MS = 9000;

/** A tug on the bobber. */
interface Dip {
  ms: number;
  depthPx: number;
}

/** All that will happen to one cast unless it is reeled in first. Times are game time. */
export interface Cast {
  number: number;
  castMs: number;
  landMs: number;
  spot: Point;
  /** The bobber is larger where it is nearer. */
  scale: number;
  water: Water;
  swell: { heightPx: number; periodMs: number };
  driftPxPerSec: Point;
  nibbles: Dip[];
  bite: Dip & { plungeMs: number; faint: boolean };
  shake: { ms: number; strengthPx: number } | null;
}

/** Where the bobber meets the water, how far it is pulled under, and its tilt in radians. */
export interface BobberPosition extends Point {
  sunkPx: number;
  tilt: number;
}

export function planCast(settings: PondSettings, number: number, castMs: number): Cast {
  const random = new Random(settings.seed, 1, number);
  const landMs = castMs + FLIGHT_MS;
  const nearness = random.next();
  const scale = (0.82 + 0.4 * nearness) * settings.bobberScale;
  const chosenWater = random.pick(WATERS);
  const water = settings.water === 'random' ? chosenWater : settings.water;
  const biteMs = landMs + Math.round(random.between(SHORTEST_WAIT_MS, settings.waitSeconds * 1000));
  const faint = random.chance(settings.faintRate);
  const nibbles: Dip[] = [];
  for (
    let ms = landMs + random.integer(900, 2200);
    ms < biteMs - NIBBLE_GAP_MS;
    ms += random.integer(NIBBLE_GAP_MS, 2600)
  ) {
    nibbles.push({ ms, depthPx: random.between(1, 2.4) * scale });
  }
  const roughness = water === 'still' ? 0 : settings.weather === 'rain' ? 1.4 : 1;
  const drift = water === 'drifting' ? 1 : 0;
  const shake = { ms: random.integer(landMs + 1000, biteMs), strengthPx: random.between(5, 11) };
  return {
    number,
    castMs,
    landMs,
    spot: {
      x: LANDING_AREA.x + random.next() * LANDING_AREA.width,
      y: LANDING_AREA.y + nearness * LANDING_AREA.height,
    },
    scale,
    water,
    swell: {
      heightPx: random.between(0.6, 1.5) * roughness * settings.bobberScale,
      periodMs: random.between(1500, 2600),
    },
    driftPxPerSec: { x: drift * random.pick([-1, 1]) * random.between(4, 9), y: drift * random.between(-2.5, 3.5) },
    nibbles,
    bite: {
      ms: biteMs,
      depthPx: (faint ? random.between(3.4, 4.8) : random.between(9, 17)) * scale,
      plungeMs: random.between(90, 190),
      faint,
    },
    shake: random.chance(settings.shakeRate) ? shake : null,
  };
}

function tugPx({ nibbles, bite, landMs, scale }: Cast, ms: number): number {
  const [landedMs, bittenMs] = [ms - landMs, ms - bite.ms];
  const bounce = landedMs < 800 ? 9 * scale * Math.exp(-landedMs / 170) * Math.sin(landedMs / 60) : 0;
  const nibble = nibbles.find((dip) => ms >= dip.ms && ms < dip.ms + NIBBLE_MS);
  if (bittenMs < 0) return bounce + (nibble ? nibble.depthPx * Math.sin((Math.PI * (ms - nibble.ms)) / NIBBLE_MS) : 0);
  if (bittenMs < bite.plungeMs) return bite.depthPx * Math.sin(((Math.PI / 2) * bittenMs) / bite.plungeMs);
  const thrash = 0.8 + 0.2 * Math.cos((bittenMs - bite.plungeMs) / 70);
  return bite.depthPx * thrash * Math.max(0, Math.min(1, (HOOKED_MS - bittenMs) / 300));
}

/** The bobber on the water, from its landing on. */
export function poseAt(cast: Cast, ms: number): BobberPosition {
  const { spot, swell, driftPxPerSec: drift, landMs } = cast;
  const wave = (2 * Math.PI * (ms - landMs)) / swell.periodMs;
  // A long wait must not carry it ashore, so the current slackens.
  const driftSeconds = (FARTHEST_DRIFT_MS * Math.tanh((ms - landMs) / FARTHEST_DRIFT_MS)) / 1000;
  return {
    x: spot.x + drift.x * driftSeconds + 0.5 * swell.heightPx * Math.sin(wave * 0.7),
    y: spot.y + drift.y * driftSeconds + swell.heightPx * Math.sin(wave),
    sunkPx: tugPx(cast, ms),
    tilt: 0.035 * swell.heightPx * Math.sin(wave * 0.8),
  };
}

/** How far the whole view is thrown. */
export function shakeAt({ shake }: Cast, ms: number): Point {
  const ageMs = shake ? ms - shake.ms : -1;
  if (!shake || ageMs < 0 || ageMs >= SHAKE_MS) return { x: 0, y: 0 };
  const strengthPx = shake.strengthPx * (1 - ageMs / SHAKE_MS);
  return { x: 0.6 * strengthPx * Math.sin(ageMs / 23), y: strengthPx * Math.sin(ageMs / 37) };
}
