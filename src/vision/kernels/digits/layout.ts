// Where the digit kernel keeps things in its memory. The sizes here are mirrored in ../../digits/strip.ts.

export const ROWS = 28;
export const MIDDLE_ROW = 14;
export const PAD = 12;
const MAX_WIDTH = 640;
const MAX_SOURCE_WIDTH = 4096;
const MAX_GLYPHS = 128;
export const CELL_ROWS = 10;
export const MAX_COLUMNS = 10;
export const MAX_SHIFT = 4;

/** One pixel of the strip is eight 16-bit directions. Columns are contiguous. */
export const COLUMN_BYTES = ROWS * 16;
export const INK_COLUMN_BYTES = 32 * 4;
export const LINE_BYTES = (MAX_WIDTH + 32) * 4;
export const SOURCE_ROW_BYTES = (MAX_SOURCE_WIDTH + 8) * 4;
/** A glyph is four floats (columns, sum, 1 / norm, 1 / least contrast) and then its cells. */
export const GLYPH_BYTES = 16 + MAX_COLUMNS * CELL_ROWS * 16;

export const INK_WEIGHTS: usize = memory.data(64, 16);
export const PEAK: usize = memory.data(16, 16);
export const FEATURES: usize = (__heap_base + 63) & ~63;
export const GLYPHS: usize = FEATURES + (MAX_WIDTH + 32) * COLUMN_BYTES;
export const SCORES: usize = GLYPHS + MAX_GLYPHS * GLYPH_BYTES;
export const ENERGY: usize = SCORES + MAX_GLYPHS * LINE_BYTES;
export const WINDOW_SUMS: usize = ENERGY + LINE_BYTES;
export const WINDOW_SQUARES: usize = WINDOW_SUMS + (MAX_COLUMNS + 1) * LINE_BYTES;
export const INK: usize = WINDOW_SQUARES + (MAX_COLUMNS + 1) * LINE_BYTES;
export const GRADIENTS: usize = INK + MAX_WIDTH * INK_COLUMN_BYTES;
/** Four strip rows are made at a time: first one after another, then side by side, each pixel after its running sum. */
export const MIXED_ROWS: usize = GRADIENTS + 3 * INK_COLUMN_BYTES;
export const SUMMED_ROWS: usize = MIXED_ROWS + 4 * SOURCE_ROW_BYTES;
/** The crop's RGBA, followed by room for as many floats. */
export const SOURCE: usize = SUMMED_ROWS + 8 * SOURCE_ROW_BYTES;
