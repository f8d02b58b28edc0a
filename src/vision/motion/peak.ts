/** How far from the middle of three evenly spaced values their parabola turns, within half a step. */
export function vertexOffset(before: number, middle: number, after: number): number {
  const bend = before - 2 * middle + after;
  return bend === 0 ? 0 : Math.max(-0.5, Math.min(0.5, (before - after) / (2 * bend)));
}
