import type { PatternTrial, SessionKeys } from '../../../../src/kits/tables/panel.ts';
import type { Session } from '../../model/types.ts';

export type { BacktestReport } from '../../../../src/kits/tables/backtest/backtest.ts';
export type { TablesView, TableView } from '../../../../src/kits/tables/bot/view.ts';
export type { BetOutcome, ShownTable } from '../../../../src/kits/tables/panel.ts';

declare module '../../model/types.ts' {
  interface Api {
    tryPatterns: { input: { session: string; text: string }; output: PatternTrial };
  }
}

export const tablesOf = (session?: Session): SessionKeys['tables'] =>
  (session as SessionKeys | undefined)?.tables ?? [];
