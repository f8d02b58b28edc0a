import { type BotView, boundsOf, type PartView, type Rect } from '../../../api/index.ts';
import type { TableLayout } from './layout.ts';
import { bettingHold } from './limits.ts';
import { COLOUR_OF, HISTORY_LENGTH, matchPattern } from './patterns.ts';
import type { Bet, Config, Table, TablesState } from './state.ts';

export interface TableView extends PartView {
  number: number;
  /** Holds all of the table's boxes and buttons. */
  region: Rect;
  paused: boolean;
  facts: {
    timer: number | null;
    blue: number | null;
    red: number | null;
    /** The last three wins, oldest first. */
    history: string;
    patterns: string;
    matched: string | null;
    decision: 'blue' | 'red' | null;
    /** Only where the table has a balance of its own. */
    score?: number | null;
  };
}

export interface TablesView extends BotView {
  parts: TableView[];
  scoreboard: { value: number | null; target: number | null; floor: number | null } | null;
  bets: number;
  /** Why no table may bet just now. */
  hold: string | null;
}

type PhaseAndReason = [phase: string, reason: string];

function betting({ pattern, side, status, reason }: Bet, { countdown }: Table, hold: string | null): PhaseAndReason {
  const bet = `${pattern} calls for ${COLOUR_OF[side]}`;
  if (status === 'placed') return ['bet placed', `${bet}, and the game took the bet`];
  if (status === 'watched') return ['would bet', `${bet}, but this run only watches`];
  if (status === 'sent') return ['betting', `${bet}, and the last click has been sent`];
  if (status === 'unseen') return ['perhaps placed', `${bet}, but ${reason}`];
  if (status === 'notPlaced') return ['not placed', `${bet}, but ${reason}`];
  if (hold) return ['held', `${bet}, but ${hold}`];
  return (countdown.value ?? 0) > countdown.closedAt ? ['betting', bet] : ['not placed', `${bet}, but ${reason}`];
}

const PAUSES = {
  operator: 'The operator paused it',
  stuck: 'Its timer has stopped moving',
  refusing: 'It was not seen to take its last bets',
  limit: 'Its score reached a limit',
};

function doing(table: Table, hold: string | null): PhaseAndReason {
  const { paused, round, history, countdown } = table;
  if (paused) return ['paused', PAUSES[paused]];
  if (countdown.value === null) return ['searching', 'The timer has not been read'];
  if (round?.bet) return betting(round.bet, table, hold);
  if (history.length < HISTORY_LENGTH)
    return ['learning', `It has seen ${history.length} of the ${HISTORY_LENGTH} results that it needs`];
  if (!round || countdown.value === 0) return ['dealing', 'Betting is closed until the next round'];
  if (table.ending || !round.baseChecked) return ['waiting', "The last round's result is not certain yet"];
  const rule = matchPattern(table.patterns, history);
  if (!rule) return ['no match', `No pattern starts with ${history}`];
  const bet = `${rule.pattern} calls for ${COLOUR_OF[rule.side]}`;
  return hold ? ['held', `${bet}, but ${hold}`] : ['not placed', `${bet}, but there was no time`];
}

function regionOf({ timer, blue, red, scoreboard, winner, buttons }: TableLayout): Rect {
  const boxes = [timer, blue, red, scoreboard, ...(winner ?? []).map(({ sign }) => sign)];
  return boundsOf([...boxes.flatMap((box) => box?.region ?? []), ...Object.values(buttons ?? {})]);
}

export function view(config: Config, state: TablesState): TablesView {
  const { layout, settings } = config;
  const hold = bettingHold({ ...config, state });
  const parts = state.tables.map((table, index): TableView => {
    const [phase, reason] = doing(table, bettingHold({ ...config, state }, index));
    const bet = table.round?.bet;
    const { agreed, last, value } = table.countdown;
    return {
      name: layout.tables[index].name,
      number: index + 1,
      region: regionOf(layout.tables[index]),
      paused: table.paused !== null,
      phase,
      reason,
      facts: {
        // The believed value waits for a second frame, so it is shown only when the newest reading is in doubt.
        timer: agreed && last ? last.value : value,
        blue: table.scores?.blue ?? null,
        red: table.scores?.red ?? null,
        history: table.history,
        patterns: table.patterns,
        matched: bet?.pattern ?? null,
        decision: bet ? COLOUR_OF[bet.side] : null,
        ...(table.scoreboard && { score: table.scoreboard.value }),
      },
    };
  });
  const limits = { target: settings.targetScore ?? null, floor: settings.floorScore ?? null };
  return {
    parts,
    commands: ['pause', 'resume'],
    scoreboard: layout.scoreboard && { value: state.scoreboard.value, ...limits },
    bets: state.betCount,
    hold,
  };
}
