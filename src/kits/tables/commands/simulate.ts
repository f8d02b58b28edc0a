import { type Command, InvalidArgumentError } from 'commander';
import { commaList, examples, integerBetween, JSON_FLAG, parseSeed } from '../../../cli/options.ts';
import { colour, formatTable, note, printJson, withProgress } from '../../../cli/output.ts';
import { FAULT_NAMES, FAULTS, type Fault } from '../simulate/faults.ts';
import type { SimulationReport } from '../simulate/index.ts';

const VIOLATIONS_SHOWN = 10;

interface Flags {
  rounds: number;
  seed: number;
  faults?: Fault[];
  verbose?: boolean;
  json?: boolean;
}

function parseFaults(text: string): Fault[] {
  if (text === 'none') return [];
  const names = commaList(text) as Fault[];
  if (names.every((name) => FAULT_NAMES.includes(name))) return names;
  throw new InvalidArgumentError(`Give none, or some of these with commas between: ${FAULT_NAMES.join(', ')}.`);
}

function formatReport(report: SimulationReport): string {
  const { rounds, runs, firstSeed, playedMs, failure } = report;
  const lines = [
    `Played ${rounds} rounds in ${(playedMs / 3_600_000).toFixed(1)} virtual hours, with seeds ${firstSeed} to ${firstSeed + runs - 1}.`,
    `Results: ${report.results} known, ${report.unknownResults} unknown. Runs ended by a stop: ${report.stops} of ${runs}.`,
    `Bets: ${report.bets} placed. ${report.requiredBets} were due with no fault to excuse a miss. ${report.doubtfulBets} were saved as perhaps placed.`,
  ];
  if (!failure) return [...lines, colour.green('No violation.')].join('\n');
  const rows = failure.violations
    .slice(0, VIOLATIONS_SHOWN)
    .map(({ ms, table, rule, detail }) => [`  ${ms} ms`, table ? `table ${table}` : '', rule, detail]);
  return [
    ...lines,
    colour.red(`Seed ${failure.seed} failed. Violations: ${failure.violations.length}.`),
    ...formatTable(rows, [0]),
    `Its faults: ${failure.scenario.faults.join(', ') || 'none'}.`,
    `Repeat it with: ${failure.repeat} --verbose`,
  ].join('\n');
}

export function addSimulateCommand(program: Command): void {
  const faults = formatTable(Object.entries(FAULTS).map(([name, effect]) => [`  ${name}`, effect]));
  program
    .command('simulate')
    .description('play the tables bot against the arena on a virtual clock, with faults, and check all that it does')
    .option('--rounds <n>', 'play whole runs until this many rounds are done', integerBetween(1, 1e8), 2000)
    .option('--seed <n>', "the first run's seed; each later run takes the next", parseSeed, 1)
    .option('--faults <list>', 'the faults to draw from, or none (default: all)', parseFaults)
    .option('--verbose', 'write what the bot saw and did to standard error')
    .option(...JSON_FLAG)
    .addHelpText('after', `\nFaults:\n${faults.join('\n')}`)
    .addHelpText('after', examples('bot simulate --rounds 10000', 'bot simulate --faults reloads,lost-clicks'))
    .action(async ({ verbose, json, ...options }: Flags) => {
      const { simulate } = await import('../simulate/index.ts');
      const { traceTo } = await import('../simulate/trace.ts');
      const report = await withProgress('Simulating', (show) =>
        simulate({
          ...options,
          observer: verbose ? traceTo(note) : undefined,
          onProgress: ({ rounds }) => show(`Simulating: ${rounds} of ${options.rounds} rounds`),
        }),
      );
      if (json) printJson(report);
      else console.log(formatReport(report));
      process.exitCode = report.passed ? 0 : 1;
    });
}
