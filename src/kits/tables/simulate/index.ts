import { z } from 'zod';
import type { BotAssets, BotDefinition } from '../../../api/definition.ts';
import { profileFor, TablesRules } from '../../../arena/index.ts';
import type { Bot } from '../../../core/bot.ts';
import { type Observer, runLoop } from '../../../core/loop.ts';
import { Random } from '../../../core/random.ts';
import { tablesBot } from '../bot/index.ts';
import { assetsOf, type TaughtArena, taughtArena } from './assets.ts';
import { checkRun, type Verdict } from './check.ts';
import { drawEpisodes } from './episodes.ts';
import { FAULT_NAMES, type Fault } from './faults.ts';
import type { PlayedRun, Violation } from './log.ts';
import { drawScenario, type Scenario, STREAM } from './scenario.ts';
import { Screen } from './screen.ts';
import { SimulatedWorld } from './world.ts';

export interface SimulateOptions {
  /** The first run's seed. Each later run takes the next. */
  seed: number;
  /** Runs are played whole until this many rounds have been. */
  rounds: number;
  faults?: Fault[];
  definition?: BotDefinition;
  observer?: Observer;
  onProgress?(report: SimulationReport): void;
}

export interface SimulationReport {
  passed: boolean;
  firstSeed: number;
  runs: number;
  rounds: number;
  playedMs: number;
  bets: number;
  /** Rounds that were saved as perhaps placed. */
  doubtfulBets: number;
  /** Due bets that no fault excused. */
  requiredBets: number;
  results: number;
  unknownResults: number;
  stops: number;
  /** How many runs met each fault. */
  faultRuns: Partial<Record<Fault, number>>;
  /** The first run that broke a rule, which ends the simulation. */
  failure: { seed: number; scenario: Scenario; violations: Violation[]; repeat: string } | null;
}

async function createBot(definition: BotDefinition, scenario: Scenario, assets: BotAssets): Promise<Bot> {
  const profile = { ...profileFor(scenario.game), ...scenario.limits, patterns: scenario.patterns };
  return definition.create({ ...z.object(definition.settings).parse(profile), size: profile.size }, assets);
}

async function play(
  bot: Bot,
  scenario: Scenario,
  { pictures, video }: TaughtArena,
  observer: Observer,
): Promise<PlayedRun> {
  const game = new TablesRules(scenario.game);
  const screen = new Screen(
    game,
    profileFor(scenario.game),
    pictures,
    new Random(scenario.seed, STREAM.misreads),
    scenario.faults.includes('video') ? video : null,
  );
  const world = new SimulatedWorld(scenario, game, screen, drawEpisodes(scenario));
  const listener: Observer = {
    onStep(step) {
      for (const effect of step.effects)
        if (effect.kind === 'event') world.log.events.push({ ...effect, ms: step.input.ms });
      return observer.onStep?.(step);
    },
  };
  await runLoop(bot, world, { observers: [listener] });
  return { scenario, game, log: world.log };
}

function tally(
  report: SimulationReport,
  { scenario, log }: PlayedRun,
  { record, reports, requiredBets }: Verdict,
): void {
  const results = [...reports.values()].filter(({ winner }) => winner !== null).length;
  report.runs++;
  report.rounds += record.rounds.filter(({ endMs }) => endMs !== null && endMs <= log.endMs).length;
  report.playedMs += log.endMs;
  report.bets += record.bets.length;
  report.doubtfulBets += [...reports.values()].filter(({ maybePlaced }) => maybePlaced).length;
  report.requiredBets += requiredBets;
  report.results += results;
  report.unknownResults += reports.size - results;
  report.stops += Number(log.stop !== null);
  for (const fault of scenario.faults) report.faultRuns[fault] = (report.faultRuns[fault] ?? 0) + 1;
}

function repeatCommand(seed: number, faults: Fault[]): string {
  const chosen = faults.length === FAULT_NAMES.length ? '' : ` --faults ${faults.join(',') || 'none'}`;
  return `bot simulate --seed ${seed} --rounds 1${chosen}`;
}

/** Plays the real bot against the arena's rules on a virtual clock, and judges it by the arena's record. */
export async function simulate(options: SimulateOptions): Promise<SimulationReport> {
  const { seed: firstSeed, rounds, definition = tablesBot, observer = {} } = options;
  const faults = FAULT_NAMES.filter((fault) => options.faults?.includes(fault) ?? true);
  const counts = {
    runs: 0,
    rounds: 0,
    playedMs: 0,
    bets: 0,
    doubtfulBets: 0,
    requiredBets: 0,
    results: 0,
    unknownResults: 0,
    stops: 0,
  };
  const report: SimulationReport = { passed: true, firstSeed, ...counts, faultRuns: {}, failure: null };
  const arena = await taughtArena();
  const assets = assetsOf(arena);
  try {
    for (let seed = firstSeed; report.passed && report.rounds < rounds; seed++) {
      const scenario = drawScenario(seed, faults);
      const run = await play(await createBot(definition, scenario, assets), scenario, arena, observer);
      const verdict = checkRun(run);
      tally(report, run, verdict);
      report.passed = verdict.violations.length === 0;
      if (!report.passed)
        report.failure = { seed, scenario, violations: verdict.violations, repeat: repeatCommand(seed, faults) };
      options.onProgress?.(report);
    }
  } finally {
    await assets.close();
  }
  return report;
}
