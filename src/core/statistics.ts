const Z_95 = 1.959964;

/** The value at `fraction` (0 to 1) of the sorted list, by nearest rank. NaN for an empty list. */
export function percentile(values: ArrayLike<number>, fraction: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.max(0, Math.ceil(fraction * sorted.length) - 1)] ?? Number.NaN;
}

export function median(values: ArrayLike<number>): number {
  return percentile(values, 0.5);
}

/** Wilson's 95% interval for a rate, which stays honest for few trials and for rates near 1. */
export function wilsonInterval(successes: number, trials: number): { low: number; high: number } {
  if (trials === 0) return { low: 0, high: 1 };
  const zSquared = Z_95 * Z_95;
  const centre = (successes + zSquared / 2) / (trials + zSquared);
  const spread = (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + zSquared / 4)) / (trials + zSquared);
  return { low: Math.max(0, centre - spread), high: Math.min(1, centre + spread) };
}
