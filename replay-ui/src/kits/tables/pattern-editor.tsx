import type { ReactElement } from 'react';
import { call } from '../../model/api.ts';
import { count, formatPercent } from '../../model/format.ts';
import { useKept } from '../../model/kept.ts';
import { send } from '../../model/live.ts';
import { complain, tell } from '../../model/notice.ts';
import { useCall } from '../../model/query.ts';
import { refresh } from '../../model/studio.ts';
import type { Edit } from '../../model/types.ts';
import { Facts, Section, submitted } from '../../parts/controls.tsx';
import { Problem } from '../../parts/feedback.tsx';
import { ownPatterns } from './boxes.ts';
import type { BacktestReport, TableView } from './types.ts';

function Backtest({ report }: { report: BacktestReport }): ReactElement {
  const { rounds, decisions, correct, incorrect, hitRate, chance } = report;
  return (
    <>
      <Facts
        facts={[
          ['Decisions', decisions],
          ['Correct', correct],
          ['Incorrect', incorrect],
          ['Hit rate', hitRate === null ? null : formatPercent(hitRate)],
        ]}
      />
      <p className="muted">
        Backtest on this session's {count(rounds, 'round')}. {chance.verdict}
      </p>
    </>
  );
}

interface Props {
  session: string;
  version?: number;
  initial: string;
  /** Left out for a past session, where patterns can only be tried. */
  live?: { tables: TableView[]; profile: string };
}

export function PatternEditor({ session, version, initial, live }: Props): ReactElement {
  const [text, setText] = useKept(`patterns ${session}`, initial);
  const [table, setTable] = useKept(`pattern table ${session}`, 0);
  const { data, error } = useCall('tryPatterns', { session, text }, { subject: session, version });
  const invalid = data && 'problem' in data ? data : null;
  const valid = data && 'patterns' in data ? data : null;
  const inUse = live?.tables.every(
    ({ number, facts }) => (table && number !== table) || facts.patterns === valid?.patterns,
  );
  const apply = submitted(() => live && !invalid && send({ name: 'patterns', text, ...(table > 0 && { table }) }));
  const keep = async (profile: string): Promise<void> => {
    const replaced = table ? [] : ownPatterns((await call('profile', { profile })).content);
    const pathOf = (number: number): Edit['path'] => (number ? ['tables', number - 1, 'patterns'] : ['patterns']);
    await call('editProfile', {
      profile,
      edits: [{ path: pathOf(table), value: text }, ...replaced.map((number) => ({ path: pathOf(number) }))],
    });
    const also = replaced.length > 0 ? `, in place of those of table ${replaced.join(', ')}` : '';
    tell(`The patterns for ${table ? `table ${table}` : 'all tables'} are saved in ${profile}${also}.`);
  };
  const choose = (number: number): void => {
    setTable(number);
    setText(live?.tables[Math.max(0, number - 1)].facts.patterns ?? '');
  };
  const tableChoice = live && (
    <select
      aria-label="Tables that the patterns are for"
      value={table}
      onChange={({ target }) => choose(Number(target.value))}
    >
      <option value={0}>All tables</option>
      {live.tables.map(({ number }) => (
        <option key={number} value={number}>
          Table {number}
        </option>
      ))}
    </select>
  );
  return (
    <Section title="Patterns" tools={tableChoice}>
      <form className="stack" onSubmit={apply}>
        <input
          className="mono"
          aria-label="Pattern rules"
          aria-invalid={invalid !== null}
          placeholder="BBP-P;BPB-B"
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        {invalid && (
          <p className="bad" role="alert">
            <code>
              {text.slice(0, invalid.position - 1)}
              <mark>{text[invalid.position - 1] ?? ' '}</mark>
            </code>{' '}
            {invalid.problem}
          </p>
        )}
        {live && (
          <div className="row">
            <button type="submit" className="primary" disabled={!valid || inUse}>
              {inUse ? 'In use' : 'Apply'}
            </button>
            <button type="button" disabled={!valid} onClick={() => keep(live.profile).then(refresh, complain)}>
              Save to the profile
            </button>
          </div>
        )}
      </form>
      <Problem text={error} />
      {valid?.backtest && <Backtest report={valid.backtest} />}
      {valid && !valid.backtest && (
        <p className="muted">
          {valid.patterns
            ? 'The backtest appears once a round has ended.'
            : 'Three results, a dash, and the side to choose. B is red and P is blue.'}
        </p>
      )}
    </Section>
  );
}
