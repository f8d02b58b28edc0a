import { InputError } from '../../../core/errors.ts';
import { loadProfile } from '../../../host/load-bot.ts';
import { normalisePatterns, PatternError } from '../bot/patterns.ts';
import { type BacktestReport, backtest, type Payouts } from './backtest.ts';
import { type Series, withoutRepeats } from './series.ts';
import { readSeries } from './sources.ts';

export type { BacktestReport, Tally } from './backtest.ts';

export interface BacktestOptions {
  /** Left out, they are the profile's. */
  patterns?: string;
  profile?: string;
  payouts?: Payouts;
}

const HOW_TO_WRITE = 'Write them as in --patterns "BBP-P;BPB-B".';

async function patternsFor({ patterns, profile }: BacktestOptions): Promise<string> {
  const given = patterns ?? String((profile && (await loadProfile(profile)).settings.patterns) ?? '');
  try {
    const plain = normalisePatterns(given);
    if (plain === '') throw new InputError('--patterns', 'there are no patterns to test', HOW_TO_WRITE);
    return plain;
  } catch (error) {
    throw error instanceof PatternError ? new InputError('--patterns', error.message, HOW_TO_WRITE) : error;
  }
}

export async function runBacktest(paths: string[], options: BacktestOptions): Promise<BacktestReport> {
  const patterns = await patternsFor(options);
  const series: Series[][] = [];
  for (const path of paths) series.push(await readSeries(path, options.profile));
  const report = backtest(withoutRepeats(series.flat()), patterns, options.payouts);
  if (report.rounds > 0) return report;
  throw new InputError(paths.join(', '), 'there are no rounds to test on', 'Name a file or folder that holds results.');
}
