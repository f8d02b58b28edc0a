// The inner loops of template matching. Correlation sums are integers, and WebAssembly fixes the rounding of the
// rest, so all machines agree.
// Loops work in whole vectors: callers leave 128 spare bytes after each buffer and 32 after each row of a plane.
// A mask holds 255 for a pixel that counts and 0 otherwise. A mask stride of 0 repeats one row.
export { compareWith, roughExcesses, tileExcess } from './match/detail';
export { highestScore, listPeaks } from './match/peaks';
export { blockSums, halve, project } from './match/planes';
export { scan, setTaps, sumsAt, widen } from './match/scores';

export function heapStart(): usize {
  return __heap_base;
}
