export type Side = 'blue' | 'red';
/** B is a win for red and P a win for blue. */
export type Result = 'B' | 'P' | 'T';
export type Button = Side | 'confirm' | 'cancel' | 'chip';

/** Times are game time. One that a frozen table has yet to reach is null; others may still lie ahead. */
export interface RoundRecord {
  table: number;
  round: number;
  timerStart: number;
  startMs: number;
  zeroMs: number | null;
  /** When the count rose, or the totals settled. */
  resultMs: number | null;
  endMs: number | null;
  result: Result;
  /** Both counts went back to 0 as this round began. */
  reset: boolean;
}

export interface ClickRecord {
  ms: number;
  /** How long before `ms` the button went down, where a page saw that. */
  heldMs?: number;
  x: number;
  y: number;
  /** Null, like the round and the timer, for a click outside every table. */
  table: number | null;
  round: number | null;
  timer: number | null;
  /** A button that was not on show is not hit. */
  hit: Button | null;
  accepted: boolean;
  /** What was in front of the tables, and took the click. */
  curtain?: 'lobby' | 'question';
}

export interface BetRecord {
  ms: number;
  table: number;
  round: number;
  timer: number;
  side: Side;
  /** What the bet adds to the scoreboard at its round's `resultMs`. */
  payout: number;
}

export interface FreezeRecord {
  table: number;
  fromMs: number;
  toMs: number | null;
}

export interface TablesRecord {
  untilMs: number;
  seed: number;
  skin: string;
  score: number;
  rounds: RoundRecord[];
  clicks: ClickRecord[];
  bets: BetRecord[];
  freezes: FreezeRecord[];
}
