import { wilsonInterval } from '../../../core/statistics.ts';
import { historyAfter, matchPattern, outcomeOf, type Side } from '../bot/patterns.ts';
import { pValue } from './chance.ts';
import type { Series } from './series.ts';

const SIGNIFICANCE = 0.05;

/** What a stake of 1 gains on a win for each side, and on a tie. A loss always costs the stake. */
export interface Payouts {
  red: number;
  blue: number;
  tie: number;
}

const EVEN_MONEY: Payouts = { red: 1, blue: 1, tie: 0 };

interface Decision {
  pattern: string;
  side: Side;
  outcome: ReturnType<typeof outcomeOf>;
}

export interface Tally {
  decisions: number;
  correct: number;
  incorrect: number;
  /** Decisions whose round was a tie. */
  ties: number;
  /** Of the decisions that were not tied. Null when there are none. */
  hitRate: number | null;
  hitRateInterval: { low: number; high: number } | null;
  netUnits: number;
  worstDrawdown: number;
}

export interface BacktestReport extends Tally {
  rounds: number;
  unknownRounds: number;
  sequences: number;
  patterns: string;
  payouts: Payouts;
  chance: { expectedHitRate: number | null; pValue: number; distinguishable: boolean; verdict: string };
  byPattern: Record<string, Tally>;
}

/** Decides as the live bot does, with the same functions. A decision whose round has no known result is left out. */
function decisionsIn(series: Series, patterns: string): Decision[] {
  const histories = new Map<number, string>();
  return series.flatMap(({ table, winner, afterRestart }) => {
    const history = afterRestart ? '' : (histories.get(table) ?? '');
    histories.set(table, historyAfter(history, winner));
    const rule = matchPattern(patterns, history);
    return rule && winner ? { ...rule, outcome: outcomeOf(rule.side, winner) } : [];
  });
}

/** Sums of payouts such as 0.95 gather binary dust. */
const tidy = (units: number): number => Math.round(units * 1e6) / 1e6 + 0;

function tally(decisions: Decision[], payouts: Payouts): Tally {
  const counts = { correct: 0, incorrect: 0, tie: 0 };
  let [net, peak, drawdown] = [0, 0, 0];
  for (const { side, outcome } of decisions) {
    counts[outcome]++;
    net += { correct: side === 'B' ? payouts.red : payouts.blue, incorrect: -1, tie: payouts.tie }[outcome];
    peak = Math.max(peak, net);
    drawdown = Math.max(drawdown, peak - net);
  }
  const { correct, incorrect, tie: ties } = counts;
  const settled = correct + incorrect;
  return {
    decisions: decisions.length,
    correct,
    incorrect,
    ties,
    hitRate: settled > 0 ? correct / settled : null,
    hitRateInterval: settled > 0 ? wilsonInterval(correct, settled) : null,
    netUnits: tidy(net),
    worstDrawdown: tidy(drawdown),
  };
}

/** Chance is each side's own share of the wins, so that a game which favours red does not flatter every bet on red. */
function againstChance(decisions: Decision[], rounds: Series): BacktestReport['chance'] {
  const settled = decisions.filter(({ outcome }) => outcome !== 'tie');
  if (settled.length === 0) {
    const verdict = 'No decision was won or lost, so the result cannot be told from chance.';
    return { expectedHitRate: null, pValue: 1, distinguishable: false, verdict };
  }
  const wins = rounds.filter(({ winner }) => winner === 'B' || winner === 'P');
  const [red, blue] = ['B', 'P'].map((side) => ({
    count: settled.filter((decision) => decision.side === side).length,
    chance: wins.filter(({ winner }) => winner === side).length / wins.length,
  }));
  const hits = settled.filter(({ outcome }) => outcome === 'correct').length;
  const expectedHits = red.count * red.chance + blue.count * blue.chance;
  const p = pValue(hits, red, blue);
  const distinguishable = p < SIGNIFICANCE;
  const verdict = distinguishable
    ? `On these rounds the result is ${hits > expectedHits ? 'better' : 'worse'} than chance would usually give. One set of patterns in 20 does that by luck alone, so try them on rounds that played no part in choosing them.`
    : 'This result cannot be told from chance.';
  return { expectedHitRate: expectedHits / settled.length, pValue: p, distinguishable, verdict };
}

/** `patterns` must be in their plain form. */
export function backtest(allSeries: Series[], patterns: string, payouts: Payouts = EVEN_MONEY): BacktestReport {
  const rounds = allSeries.flat();
  const decisions = allSeries.flatMap((series) => decisionsIn(series, patterns));
  const tallyOf = (rule: string): Tally =>
    tally(
      decisions.filter(({ pattern }) => pattern === rule),
      payouts,
    );
  return {
    rounds: rounds.length,
    ...tally(decisions, payouts),
    unknownRounds: rounds.filter(({ winner }) => winner === null).length,
    sequences: allSeries.filter((series) => series.length > 0).length,
    patterns,
    payouts,
    chance: againstChance(decisions, rounds),
    byPattern: Object.fromEntries(patterns.split(';').map((rule) => [rule, tallyOf(rule)])),
  };
}
