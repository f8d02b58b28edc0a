import type { TablesRecord } from '../../../arena/index.ts';
import { ALERT } from '../../../core/bot.ts';
import { clickOf } from './check-bets.ts';
import { betIn, type Reports } from './check-reports.ts';
import type { PlayedRun, SentClick, Violation } from './log.ts';

/** A score limit can go unnoticed while the scoreboard is unread and the picture lags, but no longer than this. */
const NOTICING_MS = 3800;
/** The time allowed for cancelling open choices. */
const STOPPING_MS = 5000;
/** The last bet of all is watched to its result. */
const LAST_ROUND_MS = 35_000;
const NEVER = Number.POSITIVE_INFINITY;

/** A reason to stop. No bet may be sent between `bindsMs` and `liftsMs`, and in the calm the run must end by `byMs`. */
interface Cause {
  name: string;
  /** From here on the bot may stop, and owes no more bets. */
  fromMs: number;
  bindsMs: number;
  liftsMs: number;
  byMs: number;
}

function lasting(name: string, fromMs: number | undefined, bindsMs = fromMs ?? 0, graceMs = STOPPING_MS): Cause[] {
  return fromMs === undefined ? [] : [{ name, fromMs, bindsMs, liftsMs: NEVER, byMs: bindsMs + graceMs }];
}

/** The spans in which the true score stood at a limit. */
function scoreCauses({ scenario, game, log }: PlayedRun, record: TablesRecord): Cause[] {
  const { targetScore = NEVER, floorScore = -NEVER } = scenario.limits;
  const changes = record.rounds.flatMap((round) =>
    round.resultMs !== null && round.resultMs <= log.endMs ? round.resultMs : [],
  );
  const causes: Cause[] = [];
  for (const ms of changes.sort((a, b) => a - b)) {
    const score = game.scoreAt(ms);
    const open = causes.find(({ liftsMs }) => liftsMs === NEVER);
    const atLimit = score >= targetScore || score <= floorScore;
    if (atLimit && !open) causes.push(...lasting('the score limit', ms, ms + NOTICING_MS));
    if (!atLimit && open) Object.assign(open, { liftsMs: ms, byMs: ms < open.bindsMs ? NEVER : open.byMs });
  }
  return causes;
}

/** A bet that the game took and did not pay counts from when its round was reported. A doubtful one may count too. */
function streakCauses({ scenario, log }: PlayedRun, record: TablesRecord, reports: Reports): Cause[] {
  const { maxLosingStreak = NEVER } = scenario.limits;
  const confirmed = (table: number, fromMs: number, toMs: number): boolean =>
    log.clicks.some(({ label, sentMs }) => label === `table${table} confirm` && sentMs >= fromMs && sentMs <= toMs);
  let [least, most] = [0, 0];
  let fromMs: number | undefined;
  for (const [round, { result, placed, ms }] of reports) {
    if (!confirmed(round.table, round.startMs, round.zeroMs ?? ms)) continue;
    const payout = betIn(record, round)?.payout ?? 0;
    least = payout > 0 ? 0 : least + Number(payout < 0);
    if (result === 'incorrect' || result === null) most++;
    if (result === 'correct' && placed) most = 0;
    if (most >= maxLosingStreak) fromMs ??= ms;
    // Results that come in the same frame are judged together.
    const isLastOfFrame = ![...reports.values()].some(
      (other) => other.ms === ms && other.table > round.table && other.result === 'correct',
    );
    if (least >= maxLosingStreak && isLastOfFrame) return lasting('the losing streak', fromMs, ms);
  }
  return lasting('the losing streak', fromMs, NEVER);
}

/** For all that the bot can know, a confirm has made a bet unless it is soon told that the click never left. */
function mayHaveBet({ label, sentMs, answer }: SentClick): boolean {
  const unsent = answer !== null && ['expired', 'blocked'].includes(answer.status) && answer.ms - sentMs <= 1000;
  return label.endsWith('confirm') && !unsent;
}

function betCountCauses({ scenario, log }: PlayedRun, { bets }: TablesRecord): Cause[] {
  const { maxBets = NEVER } = scenario.limits;
  const confirms = log.clicks.filter(mayHaveBet);
  return lasting('the most bets', confirms[maxBets - 1]?.sentMs, bets[maxBets - 1]?.ms ?? NEVER, LAST_ROUND_MS);
}

/** A start that comes before a stop has finished takes it back. */
function operatorCauses({ log: { commands } }: PlayedRun): Cause[] {
  return commands.flatMap(({ ms, command }) => {
    if (command.name !== 'stop') return [];
    const start = commands.find((later) => later.ms > ms && later.command.name === 'start' && !later.command.table);
    return lasting('the stop command', ms, ms + 1).map((cause) =>
      start ? { ...cause, liftsMs: start.ms, byMs: NEVER } : cause,
    );
  });
}

export function checkStops(
  run: PlayedRun,
  record: TablesRecord,
  reports: Reports,
): { playsUntilMs: number; violations: Violation[] } {
  const { scenario, game, log } = run;
  const { maxMinutes } = scenario.limits;
  const causes = [
    ...scoreCauses(run, record),
    ...streakCauses(run, record, reports),
    ...betCountCauses(run, record),
    ...operatorCauses(run),
    // The bot's clock starts at its first input.
    ...lasting('the time limit', maxMinutes && maxMinutes * 60_000, (maxMinutes ?? 0) * 60_000 + 250),
  ];
  const violations: Violation[] = [];
  for (const { name, fromMs, bindsMs, liftsMs, byMs } of causes) {
    for (const bet of record.bets) {
      const { sentMs } = log.clicks[clickOf(log, bet)];
      if (sentMs < bindsMs || sentMs >= liftsMs) continue;
      violations.push({ rule: 'past-a-stop', ms: bet.ms, table: bet.table, detail: `a bet was made past ${name}` });
    }
    const dueMs =
      fromMs >= scenario.calmFromMs
        ? byMs
        : liftsMs === NEVER
          ? Math.max(byMs, scenario.calmFromMs + LAST_ROUND_MS)
          : NEVER;
    if (log.endMs > dueMs)
      violations.push({ rule: 'missed-stop', ms: dueMs, table: null, detail: `it ran on past ${name}` });
  }
  const firstCauseMs = Math.min(...causes.map(({ fromMs }) => fromMs));
  if (log.stop) {
    const { ms, reason } = log.stop;
    if (ms < firstCauseMs)
      violations.push({ rule: 'needless-stop', ms, table: null, detail: `it stopped as "${reason}"` });
    const warned =
      ms < scenario.calmFromMs + STOPPING_MS && log.events.some((event) => event.name === ALERT && event.ms === ms);
    for (const { table, choice } of game.viewAt(ms).tables) {
      if (choice && !warned)
        violations.push({ rule: 'choice-left-open', ms, table, detail: `${choice} is still chosen` });
    }
  }
  return { playsUntilMs: Math.min(firstCauseMs, log.endMs), violations };
}
