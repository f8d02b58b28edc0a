import type { Command } from 'commander';
import { examples, JSON_FLAG, numberBetween } from '../../../cli/options.ts';
import { formatTable, printJson, withProgress } from '../../../cli/output.ts';
import type { BacktestReport, Tally } from '../backtest/index.ts';

interface Flags {
  patterns?: string;
  profile?: string;
  payoutRed: number;
  payoutBlue: number;
  payoutTie: number;
  json?: boolean;
}

const HEADINGS = [
  'Pattern',
  'Decisions',
  'Correct',
  'Incorrect',
  'Ties',
  'Hit rate',
  '95% interval',
  'Net units',
  'Worst drawdown',
];

const percent = (share: number | null): string => (share === null ? '-' : `${(100 * share).toFixed(1)}%`);

function formatRow(name: string, tally: Tally): string[] {
  const { decisions, correct, incorrect, ties, hitRate, hitRateInterval: interval, netUnits, worstDrawdown } = tally;
  return [
    name,
    ...[decisions, correct, incorrect, ties].map(String),
    percent(hitRate),
    interval ? `${percent(interval.low)} to ${percent(interval.high)}` : '-',
    `${netUnits > 0 ? '+' : ''}${netUnits.toFixed(2)}`,
    worstDrawdown.toFixed(2),
  ];
}

function formatReport(report: BacktestReport): string {
  const { rounds, unknownRounds, sequences, payouts, chance } = report;
  const rows = [
    ...Object.entries(report.byPattern).map(([rule, tally]) => formatRow(rule, tally)),
    formatRow('All', report),
  ];
  const p = chance.pValue < 0.001 ? 'p < 0.001' : `p = ${chance.pValue.toFixed(3)}`;
  return [
    `${rounds} rounds in ${sequences} ${sequences === 1 ? 'sequence' : 'sequences'}${unknownRounds > 0 ? `, ${unknownRounds} with no known result` : ''}.`,
    `A stake of 1 gains ${payouts.red} on red, ${payouts.blue} on blue and ${payouts.tie} on a tie.`,
    '',
    ...formatTable([HEADINGS, ...rows], [1, 2, 3, 4, 5, 6, 7, 8]),
    '',
    ...(chance.expectedHitRate === null ? [] : [`Chance alone would hit ${percent(chance.expectedHitRate)} (${p}).`]),
    chance.verdict,
    'Past rounds do not predict independent ones.',
  ].join('\n');
}

export function addBacktestCommand(program: Command): void {
  program
    .command('backtest')
    .description('see what patterns would have done on past rounds, and whether that can be told from chance')
    .argument('<sources...>', 'CSVs with a sequence column, history files or folders, or recordings')
    .option('--patterns <text>', 'such as "BBP-P;BPB-B" (default: those of --profile)')
    .option('--profile <dir>', 'the profile that replays a recording with no journalled or labelled results')
    .option('--payout-red <units>', 'what a stake of 1 gains when red (B) wins', numberBetween(0, 1000), 1)
    .option('--payout-blue <units>', 'what a stake of 1 gains when blue (P) wins', numberBetween(0, 1000), 1)
    .option('--payout-tie <units>', 'what it gains on a tie; -1 loses it', numberBetween(-1, 1000), 0)
    .option(...JSON_FLAG)
    .addHelpText('after', examples('bot backtest shoes.csv --patterns "BBP-P;BPB-B" --payout-red 0.95'))
    .action(async (paths: string[], { payoutRed: red, payoutBlue: blue, payoutTie: tie, json, ...options }: Flags) => {
      const { runBacktest } = await import('../backtest/index.ts');
      const report = await withProgress('Backtesting', () =>
        runBacktest(paths, { ...options, payouts: { red, blue, tie } }),
      );
      if (json) printJson(report);
      else console.log(formatReport(report));
    });
}
