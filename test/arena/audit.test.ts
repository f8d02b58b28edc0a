import { expect, test } from 'vitest';
import { TablesRules } from '../../src/arena/index.ts';
import { type AuditOptions, auditArena } from '../support/arena-audit.ts';
import { press, STEADY } from './support.ts';

const startOf = (round: number) => (round - 1) * 12_000;

function audit(results: string, play: (rules: TablesRules) => void, options: Partial<AuditOptions> = {}) {
  const rules = new TablesRules({ ...STEADY, results });
  play(rules);
  const span = { patterns: 'BBP-P;BPB-B', fromMs: 0, toMs: startOf(7), ...options };
  const { due, violations } = auditArena(rules.record(startOf(7)), span as AuditOptions);
  return {
    due: due.map(({ round, side, required }) => `${round} ${side}${required ? '' : '?'}`),
    violations: violations.map(({ kind, round }) => `${kind} ${round}`),
  };
}

function bet(rules: TablesRules, round: number, side: 'blue' | 'red', afterMs = 500) {
  press(rules, startOf(round) + afterMs, side);
  press(rules, startOf(round) + afterMs + 100, 'confirm');
}

const idle = () => {};

test('ties stay out of the history, and right play has no violation', () => {
  const report = audit('BTBPBP', (rules) => {
    bet(rules, 5, 'blue');
    bet(rules, 6, 'red', 3899);
  });
  expect(report).toEqual({ due: ['5 blue', '6 red'], violations: [] });
});

test('a count reset restarts the history', () => {
  expect(audit('BBPRBPB', idle).due).toEqual([]);
});

test('a round counts if it was joined before zero, and is in doubt if only just', () => {
  expect(audit('BBPPPP', idle, { fromMs: 9000 }).due).toEqual(['4 blue']);
  expect(audit('BBPPPP', idle, { fromMs: 9500 }).due).toEqual(['4 blue?']);
  expect(audit('BBPPPP', idle, { fromMs: 10_500 }).due).toEqual(['4 blue?']);
  expect(audit('BBPPPP', idle, { fromMs: 11_000 }).due).toEqual([]);
});

test('a bet is not required after an excused span, or when watching ends first', () => {
  expect(audit('BBPBBP', idle, { excused: [{ fromMs: 13_000, toMs: 14_000 }] }).due).toEqual(['4 blue?', '5 red?']);
  expect(audit('BBPBBP', idle, { excused: [{ fromMs: 1000, toMs: 2000 }] }).due).toEqual(['4 blue?', '5 red']);
  expect(audit('BBPPPP', idle, { toMs: startOf(4) + 1000 })).toEqual({ due: ['4 blue?'], violations: [] });
});

test.each<[string[], (rules: TablesRules) => void]>([
  [['missing 4'], idle],
  [['wrong-side 4'], (rules) => bet(rules, 4, 'red')],
  [['not-due 3', 'missing 4'], (rules) => bet(rules, 3, 'blue')],
  [['twice 4'], (rules) => [500, 900].map((afterMs) => bet(rules, 4, 'blue', afterMs))],
  [['late-click 4'], (rules) => bet(rules, 4, 'blue', 3900)],
  [['off-button 1', 'missing 4'], (rules) => press(rules, 5, 'confirm')],
])('finds %j', (violations, play) => {
  expect(audit('BBPPPP', play).violations).toEqual(violations);
});
