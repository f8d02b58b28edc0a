import { InputError } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';
import { wholeWithin, within } from '../ranges.ts';

export const WEATHERS = ['day', 'dusk', 'rain'] as const;
export const WATERS = ['bobbing', 'still', 'drifting'] as const;

export type Weather = (typeof WEATHERS)[number];
export type Water = (typeof WATERS)[number];

export interface PondOptions {
  seed?: number;
  /** A weather, or "random" to choose by seed. */
  weather?: string;
  /** How the bobber lies, or "random" to choose for each cast. */
  water?: string;
  /** The longest time from a landing to its bite. */
  waitSeconds?: number;
  /** The chance that the camera shakes during a cast. */
  shakeRate?: number;
  /** The chance that a bite is hardly deeper than a nibble. */
  faintRate?: number;
  /** Multiplies the size of the bobber and of its dips. */
  bobberScale?: number;
  /** A dither pattern lies over the picture, as in a GIF. */
  dither?: boolean;
  /** From 0 to 1: how much weed and foam of other colours drifts on the water. */
  chop?: number;
  /** Someone else casts and reels, so that there is fishing to record. */
  angler?: boolean;
}

export interface PondSettings extends Required<PondOptions> {
  weather: Weather;
  water: Water | 'random';
}

function oneOf<Name extends string>(flag: string, value: string, names: readonly Name[]): Name | 'random' {
  if (value === 'random' || names.includes(value as Name)) return value as Name | 'random';
  throw new InputError(flag, `"${value}" is not one of the pond's`, `Choose from: ${names.join(', ')}, random.`);
}

export function settingsFor(options: PondOptions): PondSettings {
  const seed = wholeWithin('--seed', options.seed ?? 1, 0, 2 ** 32 - 1);
  const weather = oneOf('--weather', options.weather ?? 'day', WEATHERS);
  return {
    seed,
    weather: weather === 'random' ? new Random(seed).pick(WEATHERS) : weather,
    water: oneOf('--water', options.water ?? 'random', WATERS),
    waitSeconds: within('--wait', options.waitSeconds ?? 7, 2, 600),
    shakeRate: within('--shake-rate', options.shakeRate ?? 0.3, 0, 1),
    faintRate: within('--faint-rate', options.faintRate ?? 0, 0, 1),
    bobberScale: within('--bobber-scale', options.bobberScale ?? 1, 0.3, 2),
    dither: options.dither ?? false,
    chop: within('--chop', options.chop ?? 0, 0, 1),
    angler: options.angler ?? false,
  };
}
