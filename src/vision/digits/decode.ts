import type { Glyph } from './font.ts';
import { type Hit, LINE, PAD, type Strip } from './strip.ts';
import { isDigit } from './text.ts';

/** Neighbours may come this much closer than their advances, for kerning and rounding. */
const CROWDING = 0.8;
/** A rival that scans this far below the winner cannot matter. */
const RIVAL_RANGE = 0.3;

const bestGain = new Float64Array(LINE);
const lastGlyph = new Int16Array(LINE);

const footprint = (glyph: Pick<Glyph, 'advance'>): number => Math.max(2, Math.round(glyph.advance * CROWDING));

/** The glyphs that explain most of a scanned strip without overlapping, from left to right. */
export function decode(strip: Strip, glyphs: readonly Pick<Glyph, 'advance' | 'floor'>[]): Hit[] {
  const { scores, width } = strip;
  bestGain[0] = 0;
  for (let end = 1; end <= width; end++) {
    bestGain[end] = bestGain[end - 1];
    lastGlyph[end] = -1;
    for (let index = 0; index < glyphs.length; index++) {
      const glyph = glyphs[index];
      const span = footprint(glyph);
      const x = end - ((span + 1) >> 1);
      if (x < PAD || x >= width - PAD) continue;
      const gain = bestGain[end - span] + (scores[index * LINE + x] - glyph.floor) * glyph.advance;
      if (gain <= bestGain[end]) continue;
      bestGain[end] = gain;
      lastGlyph[end] = index;
    }
  }
  const hits: Hit[] = [];
  for (let end = width; end > 0; ) {
    const index = lastGlyph[end];
    const span = index < 0 ? 1 : footprint(glyphs[index]);
    if (index >= 0) hits.push(strip.climb(index, end - ((span + 1) >> 1), 0, 1));
    end -= span;
  }
  return hits.reverse();
}

/** The other digit that fits best in the place of `hit`. Null if none comes close. */
export function closestRival(strip: Strip, glyphs: readonly Pick<Glyph, 'char'>[], hit: Hit): Hit | null {
  const { scores } = strip;
  const x = Math.round(hit.x);
  const cutoff = scores[hit.index * LINE + x] - RIVAL_RANGE;
  let rival: Hit | null = null;
  for (let index = 0; index < glyphs.length; index++) {
    const { char } = glyphs[index];
    if (!isDigit(char) || char === glyphs[hit.index].char) continue;
    let bestX = x;
    for (let near = x - 2; near <= x + 2; near++) {
      if (scores[index * LINE + near] > scores[index * LINE + bestX]) bestX = near;
    }
    if (scores[index * LINE + bestX] < cutoff) continue;
    const other = strip.climb(index, bestX, hit.shift, 1);
    if (!rival || other.fit > rival.fit) rival = other;
  }
  return rival;
}

export interface Contest {
  hit: Hit;
  rival: Hit | null;
}

/** The scan goes by whole pixels, so on a closer look a digit's rival may turn out to be the winner. */
export function contest(strip: Strip, glyphs: readonly Glyph[], hit: Hit): Contest {
  const rival = isDigit(glyphs[hit.index].char) ? closestRival(strip, glyphs, hit) : null;
  // A narrow digit may fit part of a wide one, which is no win.
  const wins = rival && rival.fit > hit.fit && glyphs[rival.index].advance > glyphs[hit.index].advance * CROWDING;
  return wins ? { hit: rival, rival: hit } : { hit, rival };
}
