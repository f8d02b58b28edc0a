import { percentile } from '../../../core/statistics.ts';
import type { FontVariant, Glyph } from '../font.ts';
import { worstPatch } from '../second-look.ts';
import { isDigit } from '../text.ts';
import type { EachScanned } from './affix.ts';
import { rounded } from './draft.ts';

/** How many times worse than nearly all taught digits a lone one may be. A few crops show less of the range. */
const MISFIT_ALLOWED = 1.45;
const patchAllowed = (digits: number): number => 2.2 + 6 / Math.sqrt(digits);
/** Flawless footage would otherwise leave no room for a digit that is drawn half a pixel over. */
const [LEAST_MISFIT, LEAST_PATCH] = [0.01, 0.02];

/** Limits that every lone digit in teaching meets. `lowFit` is that of nearly all digits. */
export function learnLoneDigit(each: EachScanned, glyphs: readonly Glyph[], lowFit: number): FontVariant['loneDigit'] {
  const digits = each((strip, { hits }) =>
    hits
      .filter(({ index }) => isDigit(glyphs[index].char))
      .map((hit) => ({ isLone: hits.length === 1, fit: hit.fit, patch: worstPatch(strip, glyphs[hit.index], hit) })),
  ).flat();
  const lone = digits.filter(({ isLone }) => isLone);
  const patches = digits.map(({ patch }) => patch);
  const patch = Math.max(
    LEAST_PATCH,
    percentile(patches, 0.9) * patchAllowed(digits.length),
    ...lone.map((one) => 1.3 * one.patch),
  );
  const misfit = Math.max(MISFIT_ALLOWED * (1 - lowFit), ...lone.map(({ fit }) => 1.15 * (1 - fit)));
  return { leastFit: rounded(Math.max(0, 1 - misfit - LEAST_MISFIT)), worstPatch: Number(patch.toPrecision(3)) };
}
