/** Sound is journalled as the level of each octave between these edges, so a profile can choose its band afterwards. */
export const BAND_EDGES_HZ: readonly number[] = [62, 125, 250, 500, 1000, 2000, 4000, 8000, 16_000];
export const BAND_COUNT: number = BAND_EDGES_HZ.length - 1;
export const SOUND_INTERVAL_MS = 50;
/** How many samples one measurement takes: 43 ms at 48 kHz. */
export const SOUND_WINDOW = 2048;
export const SILENCE_DB = -90;

const COSINES = Float64Array.from({ length: SOUND_WINDOW }, (_, at) => Math.cos((2 * Math.PI * at) / SOUND_WINDOW));
/** Undoes the Hann window and the transform's gain, so that a full-scale sine has a power of 1. */
const POWER_SCALE = 32 / 3 / SOUND_WINDOW ** 2;

/** A Fourier transform in place. Each output lands at the index that is its own with the bits reversed. */
function transform(real: Float64Array, imaginary: Float64Array): void {
  for (let half = SOUND_WINDOW / 2; half >= 1; half /= 2) {
    for (let step = 0; step < half; step++) {
      const turn = (step * SOUND_WINDOW) / (2 * half);
      const cos = COSINES[turn];
      const sin = COSINES[turn + SOUND_WINDOW / 4];
      for (let low = step; low < SOUND_WINDOW; low += 2 * half) {
        const high = low + half;
        const re = real[low] - real[high];
        const im = imaginary[low] - imaginary[high];
        real[low] += real[high];
        imaginary[low] += imaginary[high];
        real[high] = re * cos - im * sin;
        imaginary[high] = re * sin + im * cos;
      }
    }
  }
}

function reverseBits(index: number): number {
  let reversed = 0;
  for (let bit = 1; bit < SOUND_WINDOW; bit *= 2) reversed = reversed * 2 + (index & bit ? 1 : 0);
  return reversed;
}

const REVERSED = Uint16Array.from({ length: SOUND_WINDOW }, (_, index) => reverseBits(index));
const [real, imaginary] = [0, 1].map(() => new Float64Array(SOUND_WINDOW));

/** The level of each band in `SOUND_WINDOW` samples, in whole decibels from a full-scale sine. */
export function bandLevels(samples: ArrayLike<number>, sampleRate: number): number[] {
  for (let at = 0; at < SOUND_WINDOW; at++) real[at] = (samples[at] * (1 - COSINES[at])) / 2;
  imaginary.fill(0);
  transform(real, imaginary);
  const bins = BAND_EDGES_HZ.map((hz) => Math.min(SOUND_WINDOW / 2, Math.ceil((hz * SOUND_WINDOW) / sampleRate)));
  return bins.slice(1).map((end, band) => {
    let power = 0;
    for (let bin = bins[band]; bin < end; bin++) {
      const at = REVERSED[bin];
      power += real[at] ** 2 + imaginary[at] ** 2;
    }
    return power > 0 ? Math.max(SILENCE_DB, Math.min(0, Math.round(10 * Math.log10(power * POWER_SCALE)))) : SILENCE_DB;
  });
}
