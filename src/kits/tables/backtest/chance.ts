/** Bets on one side, and how often that side wins whatever came before. */
export interface Trials {
  count: number;
  chance: number;
}

/** The probability of each number of hits, from none to all. Logarithms keep long runs from underflowing. */
function binomial({ count, chance }: Trials): number[] {
  const probabilities: number[] = [];
  let logWays = 0;
  for (let hits = 0; hits <= count; hits++) {
    const logHits = hits === 0 ? 0 : hits * Math.log(chance);
    const logMisses = hits === count ? 0 : (count - hits) * Math.log(1 - chance);
    probabilities.push(Math.exp(logWays + logHits + logMisses));
    logWays += Math.log((count - hits) / (hits + 1));
  }
  return probabilities;
}

/** The exact two-sided p-value of `hits` in two sets of independent bets: twice the smaller tail. */
export function pValue(hits: number, first: Trials, second: Trials): number {
  let sum = 0;
  const secondAtMost = binomial(second).map((probability) => {
    sum += probability;
    return sum;
  });
  const ofFirst = binomial(first);
  const atMost = (total: number): number =>
    ofFirst.reduce(
      (tail, probability, own) => tail + probability * (secondAtMost[Math.min(total - own, second.count)] ?? 0),
      0,
    );
  return Math.max(0, Math.min(1, 2 * atMost(hits), 2 * (1 - atMost(hits - 1))));
}
