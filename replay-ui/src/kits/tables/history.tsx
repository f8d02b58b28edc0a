import { Ban, Check, CircleQuestionMark, Equal, Eye, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Fragment } from 'react';
import { ShowAll } from '../../live/whole-session.tsx';
import type { Session } from '../../model/types.ts';
import { Section } from '../../parts/controls.tsx';
import type { BetOutcome, ShownTable } from './types.ts';
import { tablesOf } from './types.ts';

const WINNERS = { B: 'red won', P: 'blue won', T: 'a tie' };
const MARKS = { correct: <Check className="good" />, incorrect: <X className="bad" />, tie: <Equal /> };

const FATES: BetOutcome[] = ['placed', 'perhaps placed', 'not placed', 'only watched'];
const FATE_MARKS = {
  'perhaps placed': <CircleQuestionMark className="warn" />,
  'not placed': <Ban className="muted" />,
  'only watched': <Eye className="muted" />,
};

type Round = ShownTable['rounds'][number];

function describe({
  round_number,
  winner,
  decision_made,
  pattern_matched,
  result,
  fate,
  not_placed_reason,
}: Round): string {
  const why = fate === 'only watched' ? '' : `: ${not_placed_reason}`;
  const ending = fate === 'placed' ? (result ? `, ${result}` : '') : ` (${fate}${why})`;
  const bet = decision_made ? `; ${pattern_matched} chose ${decision_made}${ending}` : '';
  return `Round ${round_number}: ${winner ? WINNERS[winner] : 'no result'}${bet}`;
}

const markOf = ({ fate, result }: Round): ReactNode =>
  fate === 'placed' ? result && MARKS[result] : fate && FATE_MARKS[fate];

/** What became of the decisions of the rounds that have ended. Only a placed bet is won or lost. */
export function tallyOf(tables: ShownTable[]): string {
  const total = (of: (table: ShownTable) => number | undefined): number =>
    tables.reduce((sum, table) => sum + (of(table) ?? 0), 0);
  const outcome = ` (${total(({ statistics }) => statistics.won_bets)} won, ${total(({ statistics }) => statistics.lost_bets)} lost)`;
  return FATES.flatMap((fate) => {
    const number = total(({ fates }) => fates[fate]);
    return number > 0 ? `${number} ${fate}${fate === 'placed' ? outcome : ''}` : [];
  }).join(', ');
}

export function History({ session }: { session?: Session }): ReactElement {
  const tables = tablesOf(session);
  const isCut = tables.some(({ rounds, statistics }) => rounds.length < statistics.total_rounds);
  return (
    <div className="card">
      <Section
        title={isCut ? 'Last rounds' : 'Rounds'}
        tools={session && isCut && <ShowAll session={session}>Show all rounds</ShowAll>}
      >
        <span className="legend muted">
          B red · P blue · T tie · ? not seen · {MARKS.correct} won {MARKS.incorrect} lost {MARKS.tie} tied
          {Object.entries(FATE_MARKS).map(([fate, mark]) => (
            <Fragment key={fate}>
              {mark} {fate}
            </Fragment>
          ))}
        </span>
        {session && tables.length === 0 && <p className="muted">No round has ended yet.</p>}
        <div>
          {tables.map((table) => (
            <div key={table.table_id} className="road">
              <b>Table {table.table_id}</b>
              <ol aria-label={`Rounds of table ${table.table_id}`}>
                {table.rounds.map((round) => (
                  <li key={round.round_number} title={describe(round)} aria-label={describe(round)}>
                    <span className={`chip ${round.winner ?? ''}`}>{round.winner ?? '?'}</span>
                    {markOf(round)}
                  </li>
                ))}
              </ol>
              <span className="muted">{tallyOf([table])}</span>
            </div>
          ))}
        </div>
      </Section>
    </div>
  );
}
