import { bettingHold } from './limits.ts';
import { COLOUR_OF, HISTORY_LENGTH, matchPattern } from './patterns.ts';
import type { Bet, Config, Table, TablesState } from './state.ts';

function describeBet({ pattern, side, status, reason }: Bet): string {
  const words = {
    due: 'due',
    sent: 'confirming',
    placed: 'placed',
    unseen: `perhaps placed: ${reason}`,
    watched: 'would be placed',
    notPlaced: `not placed: ${reason}`,
  };
  return `${pattern}, ${COLOUR_OF[side]}: ${words[status]}`;
}

const PAUSES = {
  operator: 'paused',
  stuck: 'paused: the timer is stuck',
  refusing: 'paused: it takes no bets',
  limit: 'stopped: its score reached a limit',
};

function describeActivity({ paused, round, history, countdown, patterns }: Table): string {
  if (paused) return PAUSES[paused];
  if (countdown.value === null) return 'looking for the timer';
  if (round?.bet) return describeBet(round.bet);
  if (history.length < HISTORY_LENGTH) return `learning, ${history.length} of ${HISTORY_LENGTH}`;
  if (!round || countdown.value === 0) return 'dealing';
  const rule = matchPattern(patterns, history);
  return rule ? `${rule.pattern}, ${COLOUR_OF[rule.side]}: held` : 'no pattern matches';
}

function describeCount({ betCount, watchedCount = 0 }: TablesState): string {
  const sent = betCount - watchedCount;
  return `${sent} ${sent === 1 ? 'bet' : 'bets'}${watchedCount > 0 ? `, ${watchedCount} only watched` : ''}`;
}

export function status(config: Config, state: TablesState): string[] {
  const cell = (value: number | null | undefined, width: number): string => String(value ?? '-').padStart(width);
  const rows = state.tables.map((table, index) => {
    const numbers = [
      cell(index + 1, 5),
      cell(table.countdown.value, 5),
      cell(table.scores?.blue, 4),
      cell(table.scores?.red, 4),
    ];
    const score = table.scoreboard ? ` (score ${table.scoreboard.value ?? 'unread'})` : '';
    return [...numbers, table.history.padEnd(6), describeActivity(table) + score].join('  ');
  });
  const { targetScore, floorScore } = config.settings;
  const totals = [
    config.layout.scoreboard && `Score ${state.scoreboard.value ?? 'unread'}`,
    targetScore !== undefined && `target ${targetScore}`,
    floorScore !== undefined && `floor ${floorScore}`,
    describeCount(state),
    bettingHold({ ...config, state }),
  ];
  return ['Table  Timer  Blue   Red  Last 3  Doing', ...rows, totals.filter(Boolean).join(', ')];
}
