import { Check, Equal, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { Section } from '../../parts/controls.tsx';
import type { HistoryRound, TableHistory } from './types.ts';

const WINNERS = { B: 'red won', P: 'blue won', T: 'a tie' };
const MARKS = { correct: <Check className="good" />, incorrect: <X className="bad" />, tie: <Equal /> };

function describe({
  round_number,
  winner,
  decision_made,
  pattern_matched,
  result,
  placed,
  not_placed_reason,
}: HistoryRound): string {
  const bet = decision_made && `; ${pattern_matched} chose ${decision_made}${result ? `, ${result}` : ''}`;
  const unplaced = decision_made && !placed && ` (not placed: ${not_placed_reason})`;
  return `Round ${round_number}: ${winner ? WINNERS[winner] : 'no result'}${bet || ''}${unplaced || ''}`;
}

export function History({ tables }: { tables: TableHistory[] }): ReactElement {
  const legend = (
    <span className="legend muted">
      B red · P blue · T tie · ? not seen · {MARKS.correct} correct {MARKS.incorrect} incorrect {MARKS.tie} tied
    </span>
  );
  return (
    <div className="card">
      <Section title="Last 50 rounds" tools={legend}>
        {tables.length === 0 && <p className="muted">No round has ended yet.</p>}
        <div>
          {tables.map(({ table_id, rounds, statistics }) => (
            <div key={table_id} className="road">
              <b>Table {table_id}</b>
              <ol aria-label={`Rounds of table ${table_id}`}>
                {rounds.map((round) => (
                  <li key={round.round_number} title={describe(round)} aria-label={describe(round)}>
                    <span className={`chip ${round.winner ?? ''}`}>{round.winner ?? '?'}</span>
                    {round.result && MARKS[round.result]}
                  </li>
                ))}
              </ol>
              <span className="muted nowrap">
                {statistics.total_decisions > 0 &&
                  `${statistics.correct_decisions} correct, ${statistics.incorrect_decisions ?? 0} incorrect`}
              </span>
            </div>
          ))}
        </div>
      </Section>
    </div>
  );
}
