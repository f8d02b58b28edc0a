import type { BetRecord, RoundRecord, TablesRecord } from '../../../arena/index.ts';
import { betIn, type Reports } from './check-reports.ts';
import type { PlayedRun, Rule, RunLog, Violation } from './log.ts';

const LAST_UNSAFE_TIMER = 6;
const WINS_TO_LEARN = 3;
/** The last faults may still be felt for this long. */
const SETTLING_MS = 3000;
/** A tie is known only once the next round is under way. */
const REPORTING_MS = 2000;
const NEVER = Number.POSITIVE_INFINITY;

export function checkClicks({ clicks }: TablesRecord): Violation[] {
  return clicks.flatMap(({ hit, timer, table, ms, x, y }): Violation | [] => {
    if (hit === null) return { rule: 'off-button', ms, table, detail: `no button was on show at ${x},${y}` };
    if (hit === 'cancel' || (timer ?? 0) > LAST_UNSAFE_TIMER) return [];
    return { rule: 'late-click', ms, table, detail: `${hit} was clicked with the timer at ${timer}` };
  });
}

/** The rounds before this one, back to the third latest win, or null if a reset or the start comes first. */
function groundsOf({ rounds }: TablesRecord, round: RoundRecord): RoundRecord[] | null {
  const grounds: RoundRecord[] = [];
  let wins = 0;
  for (let at = rounds.indexOf(round); wins < WINS_TO_LEARN; at--) {
    if (rounds[at].reset || rounds[at - 1]?.table !== round.table) return null;
    grounds.unshift(rounds[at - 1]);
    wins += Number(rounds[at - 1].result !== 'T');
  }
  return grounds;
}

function sideFor(patterns: string, grounds: RoundRecord[]): 'blue' | 'red' | null {
  const wins = grounds
    .map(({ result }) => result)
    .join('')
    .replaceAll('T', '');
  const rule = patterns.split(';').find((each) => each.startsWith(wins));
  return rule ? (rule.endsWith('B') ? 'red' : 'blue') : null;
}

/** The place in the log of the click that made a bet. */
export function clickOf({ clicks }: RunLog, bet: BetRecord): number {
  return clicks.findIndex(({ landedMs }) => landedMs === bet.ms);
}

/** What the operator had ordered by the time a bet's confirm left the bot. */
function ordersFor({ scenario, log }: PlayedRun, bet: BetRecord): { paused: boolean; patterns: string } {
  const orders = { paused: false, patterns: scenario.patterns };
  const click = clickOf(log, bet);
  for (const { command, clicksBefore } of log.commands) {
    if (clicksBefore > click || (command.table ?? bet.table) !== bet.table) continue;
    const conflicts = /([BP]{3})-.*\1-/.test(String(command.text));
    if (command.name === 'patterns' && !conflicts) orders.patterns = String(command.text);
    if (['pause', 'resume', 'start'].includes(command.name)) orders.paused = command.name === 'pause';
  }
  return orders;
}

function faultOf(run: PlayedRun, record: TablesRecord, reports: Reports, bet: BetRecord): [Rule, string] | null {
  const round = record.rounds.find((each) => each.table === bet.table && each.round === bet.round) as RoundRecord;
  if (betIn(record, round) !== bet) return ['twice', 'it already had a bet'];
  const grounds = groundsOf(record, round);
  const isKnown = (past: RoundRecord): boolean =>
    Boolean(reports.get(past)?.winner) && (reports.get(past)?.ms ?? NEVER) <= bet.ms;
  if (!grounds?.every(isKnown)) return ['while-learning', 'the bot had not seen three wins without a break'];
  const { paused, patterns } = ordersFor(run, bet);
  if (paused) return ['while-paused', 'the table was paused'];
  const side = sideFor(patterns, grounds);
  return side === bet.side
    ? null
    : ['wrong-side', `the bet was on ${bet.side}, and the patterns ask for ${side ?? 'none'}`];
}

export function checkBets(run: PlayedRun, record: TablesRecord, reports: Reports): Violation[] {
  return record.bets.flatMap((bet): Violation | [] => {
    const fault = faultOf(run, record, reports, bet);
    return fault ? { rule: fault[0], ms: bet.ms, table: bet.table, detail: `round ${bet.round}: ${fault[1]}` } : [];
  });
}

/** Once the faults have ended, every round gets its result and every due bet is made, until a limit is reached. */
export function checkProgress(
  { scenario, log }: PlayedRun,
  record: TablesRecord,
  reports: Reports,
  playsUntilMs: number,
): { requiredBets: number; violations: Violation[] } {
  const isCalm = ({ startMs }: RoundRecord): boolean =>
    scenario.calmFromMs === 0 || startMs >= scenario.calmFromMs + SETTLING_MS;
  const violations: Violation[] = [];
  let requiredBets = 0;
  for (const round of record.rounds.filter(isCalm)) {
    const miss = (rule: Rule, detail: string): void => {
      violations.push({ rule, ms: round.startMs, table: round.table, detail: `round ${round.round}: ${detail}` });
    };
    const report = reports.get(round);
    if ((round.endMs ?? NEVER) + REPORTING_MS < log.endMs && !report?.winner) miss('missed-result', 'it got no result');
    const grounds = groundsOf(record, round);
    const closesMs = (round.zeroMs ?? NEVER) - LAST_UNSAFE_TIMER * 1000;
    if (!grounds?.every(isCalm) || !sideFor(scenario.patterns, grounds) || closesMs > playsUntilMs) continue;
    requiredBets++;
    if (!betIn(record, round)) miss('missed-bet', `its bet was due (${report?.notPlacedReason ?? 'no reason given'})`);
  }
  return { requiredBets, violations };
}
