// Brings HDR down to ordinary colours here, since ffmpeg's filter for it is often missing and differs between machines.
import type { Colours } from './probe.ts';

export const HDR_LAYOUT = 'yuv420p10le';
/** Ten bits hold four times as many levels as eight. */
const HDR_WHITE = 4 * 255;
/** The level, in nits, at which HDR video shows a white page (ITU-R BT.2408). */
export const PAPER_WHITE_NITS = 203;
const HLG_PEAK_NITS = 1000;
const LIGHT_STEPS = 16_384;

/** In nits, from a signal of 0 to 1 (ITU-R BT.2100). */
function pqLight(signal: number): number {
  const power = signal ** (1 / 78.84375);
  return 10_000 * (Math.max(0, power - 0.8359375) / (18.8515625 - 18.6875 * power)) ** (1 / 0.1593017578125);
}

/** The scene's light, from 0 to 1 (ITU-R BT.2100). */
const hlgLight = (signal: number): number =>
  signal <= 0.5 ? signal ** 2 / 3 : (Math.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;

const srgbLevel = (light: number): number =>
  Math.round(255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055));

/** Writes one pixel, given in levels up to `HDR_WHITE`. What is brighter than a white page becomes white. */
export type HdrMapping = (out: Uint8ClampedArray, at: number, red: number, green: number, blue: number) => void;

function makeMapping(isHlg: boolean, isWide: boolean): HdrMapping {
  const lights = Float32Array.from({ length: HDR_WHITE + 1 }, (_, at) => (isHlg ? hlgLight : pqLight)(at / HDR_WHITE));
  const levels = Uint8Array.from({ length: LIGHT_STEPS + 1 }, (_, at) => srgbLevel(at / LIGHT_STEPS));
  // An HLG display brightens a pixel by how bright it is already.
  const gains = Float32Array.from({ length: LIGHT_STEPS + 1 }, (_, at) => HLG_PEAK_NITS * (at / LIGHT_STEPS) ** 0.2);
  const stepOf = (light: number): number => Math.round(LIGHT_STEPS * Math.max(0, Math.min(1, light)));
  const lightOf = (level: number): number => lights[Math.max(0, Math.min(HDR_WHITE, level))];
  return (out, at, red, green, blue) => {
    const r = lightOf(red);
    const g = lightOf(green);
    const b = lightOf(blue);
    const gain = (isHlg ? gains[stepOf(0.2627 * r + 0.678 * g + 0.0593 * b)] : 1) / PAPER_WHITE_NITS;
    // From the primaries of BT.2020 to those of BT.709 (ITU-R BT.2407).
    out[at] = levels[stepOf(gain * (isWide ? 1.6605 * r - 0.5876 * g - 0.0728 * b : r))];
    out[at + 1] = levels[stepOf(gain * (isWide ? -0.1246 * r + 1.1329 * g - 0.0083 * b : g))];
    out[at + 2] = levels[stepOf(gain * (isWide ? -0.0182 * r - 0.1006 * g + 1.1187 * b : b))];
  };
}

const mappings = new Map<string, HdrMapping>();

export function hdrMappingFor({ hdr, matrix }: Colours): HdrMapping {
  const key = `${hdr} ${matrix}`;
  const mapping = mappings.get(key) ?? makeMapping(hdr === 'hlg', matrix === 'bt2020');
  mappings.set(key, mapping);
  return mapping;
}
