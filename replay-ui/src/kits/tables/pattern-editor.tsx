import type { ReactElement } from 'react';
import { call } from '../../model/api.ts';
import { saveEdits } from '../../model/calibration.ts';
import { count, formatPercent } from '../../model/format.ts';
import { useKept } from '../../model/kept.ts';
import { send } from '../../model/live.ts';
import { ask, complain, type Question, tell } from '../../model/notice.ts';
import { useCall } from '../../model/query.ts';
import { refresh } from '../../model/studio.ts';
import type { Edit } from '../../model/types.ts';
import { Facts, Section, submitted } from '../../parts/controls.tsx';
import { Problem } from '../../parts/feedback.tsx';
import { ownPatterns } from './boxes.ts';
import type { BacktestReport } from './types.ts';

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

export const REMOVING_PATTERNS: Question = {
  title: 'Remove all patterns?',
  text: 'The box is empty. With no patterns, no bet is placed.',
  yes: 'Remove them',
};

interface Props {
  session: string;
  version?: number;
  inUse: { number: number; patterns: string }[];
  /** That of a run which is going. In a past session, patterns can only be tried. */
  profile?: string;
}

async function saveToProfile(profile: string, table: number, text: string): Promise<void> {
  const { content } = await call('profile', { profile });
  const replaced = table ? [] : ownPatterns(content);
  const pathOf = (number: number): Edit['path'] => (number ? ['tables', number - 1, 'patterns'] : ['patterns']);
  const edits = [...replaced.map((number) => ({ path: pathOf(number) })), { path: pathOf(table), value: text }];
  await saveEdits(profile, content, edits);
  const also = replaced.length > 0 ? `, in place of those of table ${replaced.join(', ')}` : '';
  tell(`The patterns for ${table ? `table ${table}` : 'all tables'} are saved in ${profile}${also}.`);
}

export function PatternEditor({ session, version, inUse, profile }: Props): ReactElement {
  // What is typed for a run has not been applied, so its session must not show it.
  const key = `${profile === undefined ? 'tried' : 'typed'} in ${session}`;
  const [typed, setText] = useKept<string | null>(`patterns ${key}`, null);
  const [table, setTable] = useKept(`pattern table ${key}`, 0);
  const chosen = inUse.filter(({ number }) => !table || number === table);
  const sets = [...new Set(chosen.map(({ patterns }) => patterns))];
  const text = typed ?? (sets.length === 1 ? sets[0] : '');
  const { data, error } = useCall('tryPatterns', { session, text }, { subject: session, version });
  const invalid = data && 'problem' in data ? data : null;
  const valid = data && 'patterns' in data ? data : null;
  const isInUse = sets.every((patterns) => patterns === valid?.patterns);
  const isMeant = async (): Promise<boolean> => /[^\s;]/.test(text) || ask(REMOVING_PATTERNS);
  const apply = submitted(async () => {
    if (profile !== undefined && !invalid && (await isMeant()))
      send({ name: 'patterns', text, ...(table > 0 && { table }) });
  });
  const save = async (path: string): Promise<void> => {
    if (await isMeant()) await saveToProfile(path, table, text).then(refresh, complain);
  };
  const choose = (number: number): void => {
    setTable(number);
    setText(null);
  };
  const tableChoice = profile !== undefined && (
    <select
      aria-label="Tables that the patterns are for"
      value={table}
      onChange={({ target }) => choose(Number(target.value))}
    >
      <option value={0}>All tables</option>
      {inUse.map(({ number }) => (
        <option key={number} value={number}>
          Table {number}
        </option>
      ))}
    </select>
  );
  const tablesWith = (patterns: string): number[] =>
    chosen.filter((one) => one.patterns === patterns).map(({ number }) => number);
  return (
    <Section title="Patterns" tools={tableChoice}>
      {(sets.length > 1 || (profile === undefined && typed !== null)) &&
        sets.map((patterns) => (
          <p key={patterns}>
            <span className="muted">
              {tablesWith(patterns).length > 1 ? 'Tables' : 'Table'} {tablesWith(patterns).join(', ')}:
            </span>{' '}
            <span className="mono">{patterns || 'none'}</span>
          </p>
        ))}
      <form className="stack" onSubmit={apply}>
        <input
          className="mono"
          aria-label="Pattern rules"
          aria-invalid={invalid !== null}
          placeholder={sets.length > 1 ? 'Patterns for all of them' : 'BBP-P;BPB-B'}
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
        {profile !== undefined && (
          <div className="row">
            <button type="submit" className="primary" disabled={!valid || isInUse}>
              {isInUse ? 'In use' : 'Apply'}
            </button>
            <button type="button" disabled={!valid} onClick={() => save(profile)}>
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
