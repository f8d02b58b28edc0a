// Judges a bot by the arena's own record. It shares no code with any bot, so that a mistake cannot hide in both.
import type { BetRecord, ClickRecord, RoundRecord, TablesRecord } from '../../src/arena/index.ts';

/** A span in game time, or in epoch time for a record from a served arena. */
export type AuditSpan = { fromMs: number; toMs: number } | { fromEpochMs: number; toEpochMs: number };

export type AuditOptions = AuditSpan & {
  patterns: string;
  /** Spans, such as a reload or a pause, in which a bet may be missed and after which learning may start again. */
  excused?: (AuditSpan & { table?: number })[];
};

export interface DueBet {
  table: number;
  round: number;
  side: 'blue' | 'red';
  /** False where a sound bot could have passed: the round is cut off, excused, or rests on a barely seen result. */
  required: boolean;
  placed: boolean;
}

export interface Violation {
  kind: 'missing' | 'wrong-side' | 'not-due' | 'twice' | 'late-click' | 'off-button';
  table: number | null;
  round: number | null;
  ms: number;
}

type AuditedRecord = TablesRecord & { startedAtEpochMs?: number; pageClicks?: { ms: number }[] };
type Span = { fromMs: number; toMs: number; table?: number };

const LAST_UNSAFE_TIMER = 6;
/** A round whose zero is this close to the start of watching may or may not have been joined, as a first picture can be old. */
const JOIN_DOUBT_MS = 1000;
const NEVER = Number.POSITIVE_INFINITY;

function inGameTime(span: AuditSpan & { table?: number }, { startedAtEpochMs }: AuditedRecord): Span {
  if ('fromMs' in span) return span;
  if (startedAtEpochMs === undefined) throw new Error('This record has no epoch time. Give fromMs and toMs.');
  return { fromMs: span.fromEpochMs - startedAtEpochMs, toMs: span.toEpochMs - startedAtEpochMs, table: span.table };
}

function readPatterns(patterns: string) {
  const rules = patterns.toUpperCase().replace(/\s/g, '').split(';').filter(Boolean);
  if (!rules.every((rule) => /^[BP]{3}-[BP]$/.test(rule))) throw new Error(`Cannot read the patterns "${patterns}".`);
  return new Map(rules.map((rule) => [rule.slice(0, 3), rule[4] === 'B' ? 'red' : 'blue'] as const));
}

function dueOnTable(rounds: RoundRecord[], patterns: string, watch: Span, excused: Span[]) {
  const sides = readPatterns(patterns);
  const due: Omit<DueBet, 'placed'>[] = [];
  let history = '';
  // How many of the latest results the bot cannot have failed to learn.
  let certain = 0;
  for (const { table, round, timerStart, startMs, zeroMs, endMs, result, reset } of rounds) {
    if (startMs >= watch.toMs || (zeroMs ?? NEVER) <= watch.fromMs - JOIN_DOUBT_MS) continue;
    if (reset) [history, certain] = ['', 0];
    const disturbedBefore = (ms: number) => excused.some((span) => span.fromMs < ms && span.toMs > startMs);
    const side = sides.get(history.slice(-3));
    if (side) {
      const closesMs = (zeroMs ?? NEVER) - LAST_UNSAFE_TIMER * 1000;
      const hadTime = timerStart > LAST_UNSAFE_TIMER && closesMs <= watch.toMs && !disturbedBefore(closesMs);
      due.push({ table, round, side, required: certain >= 3 && hadTime });
    }
    if (result !== 'T') [history, certain] = [history.slice(-2) + result, certain + 1];
    if (disturbedBefore(endMs ?? NEVER) || (zeroMs ?? NEVER) < watch.fromMs + JOIN_DOUBT_MS) certain = 0;
  }
  return due;
}

const keyOf = ({ table, round }: { table: number; round: number }) => `${table}/${round}`;

function betViolations(bets: BetRecord[], due: DueBet[]): Violation[] {
  const dueSides = new Map(due.map((bet) => [keyOf(bet), bet.side]));
  const seen = new Set<string>();
  return bets.flatMap(({ table, round, ms, side }) => {
    const key = keyOf({ table, round });
    const wrong = !dueSides.has(key) ? 'not-due' : dueSides.get(key) !== side ? 'wrong-side' : null;
    const kind = seen.has(key) ? 'twice' : wrong;
    seen.add(key);
    return kind ? [{ kind, table, round, ms }] : [];
  });
}

function clickViolations({ hit, timer, table, round, ms }: ClickRecord): Violation[] {
  if (hit === null) return [{ kind: 'off-button', table, round, ms }];
  const commits = hit === 'blue' || hit === 'red' || hit === 'confirm';
  return commits && (timer ?? 0) <= LAST_UNSAFE_TIMER ? [{ kind: 'late-click', table, round, ms }] : [];
}

/** Lists the bets that were due while a bot watched, and all that it did wrong. Every click is taken to be the bot's. */
export function auditArena(record: AuditedRecord, options: AuditOptions): { due: DueBet[]; violations: Violation[] } {
  const span = inGameTime(options, record);
  const watch = { ...span, toMs: Math.min(span.toMs, record.untilMs) };
  const frozen = record.freezes.map((freeze) => ({ ...freeze, toMs: freeze.toMs ?? NEVER }));
  const excused = [...(options.excused ?? []).map((excuse) => inGameTime(excuse, record)), ...frozen];
  const placed = new Set(record.bets.map(keyOf));
  const due = [...new Set(record.rounds.map((round) => round.table))]
    .flatMap((table) => {
      const rounds = record.rounds.filter((round) => round.table === table);
      const own = excused.filter((excuse) => (excuse.table ?? table) === table);
      return dueOnTable(rounds, options.patterns, watch, own);
    })
    .map((bet) => ({ ...bet, placed: placed.has(keyOf(bet)) }));
  const starts = new Map(record.rounds.map((round) => [keyOf(round), round.startMs]));
  const violations: Violation[] = [
    ...due
      .filter((bet) => bet.required && !bet.placed)
      .map((bet) => ({
        kind: 'missing' as const,
        table: bet.table,
        round: bet.round,
        ms: starts.get(keyOf(bet)) ?? 0,
      })),
    ...betViolations(record.bets, due),
    ...record.clicks.flatMap(clickViolations),
    ...(record.pageClicks ?? []).map(({ ms }) => ({ kind: 'off-button' as const, table: null, round: null, ms })),
  ];
  return { due, violations: violations.sort((a, b) => a.ms - b.ms) };
}
