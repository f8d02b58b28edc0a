import type { ReactElement } from 'react';
import { Step } from '../../calibrate/step.tsx';
import type { Content } from '../../model/boxes.ts';
import { editProfile, useCalibration } from '../../model/calibration.ts';
import { count } from '../../model/format.ts';
import { TextBox } from '../../parts/controls.tsx';
import type { DraftProps, KitPanels } from '../kit.ts';
import { originsOf, ownPatterns, tableBoxes } from './boxes.ts';
import { Copies } from './copies.tsx';
import { History } from './history.tsx';
import { PatternEditor, REMOVING_PATTERNS } from './pattern-editor.tsx';
import { GameQuestions, LimitsStep } from './questions.tsx';
import { RepeatForm } from './repeat-form.tsx';
import { TablesDashboard } from './tables-dashboard.tsx';
import { tablesOf } from './types.ts';

function TableChoice({ content, part }: DraftProps): ReactElement | null {
  const numbers = originsOf(content).map((_, at) => at + 1);
  if (numbers.length < 2) return null;
  return (
    <select
      aria-label="Tables that the regions are for"
      value={part}
      onChange={({ target }) => useCalibration.setState({ part: Number(target.value), chosen: null })}
    >
      <option value={0}>The layout of all tables</option>
      {numbers.map((number) => (
        <option key={number} value={number}>
          Table {number} alone
        </option>
      ))}
    </select>
  );
}

export const panels: KitPanels = {
  Dashboard: TablesDashboard,
  isIn: (session) => tablesOf(session).length > 0,
  SessionMain: ({ session }) => <History session={session} />,
  SessionSide: ({ session }) => (
    <PatternEditor
      session={session.path}
      inUse={tablesOf(session).map(({ table_id: number, patterns }) => ({ number, patterns }))}
    />
  ),
  calibration: {
    readsNumbers: true,
    missing: (content) =>
      [content, ...((content.tables ?? []) as Content[])].some(({ patterns }) => patterns)
        ? []
        : [{ text: 'Give it patterns to bet by', step: 'Patterns to bet by' }],
    beforeEmptying: (path) => (path.at(-1) === 'patterns' ? REMOVING_PATTERNS : undefined),
    partCount: (content) => originsOf(content).length,
    boxes: (_, content, table, plain) => [
      ...tableBoxes(content, Math.max(0, table - 1), table > 0),
      ...plain.filter(({ name }) => !name.startsWith('layout.')),
    ],
    drawsField: (field) => /^table\d+\./.test(field),
    Overlay: Copies,
    AboveRegions: (props) => (
      <>
        <GameQuestions {...props} />
        <TableChoice {...props} />
      </>
    ),
    AfterRegions: ({ info, content }) => (
      <>
        <Step title="Repeat the table" note={count(originsOf(content).length, 'table')}>
          <RepeatForm content={content} size={info.size} />
        </Step>
        <Step title="Patterns to bet by" note={String(content.patterns ?? '')}>
          <TextBox
            label="Rules for all tables"
            value={String(content.patterns ?? '')}
            placeholder="BBP-P;BPB-B"
            beforeEmptying={REMOVING_PATTERNS}
            onCommit={(value) => editProfile([{ path: ['patterns'], value }])}
          />
          <p className="muted">
            Three results, a dash, and the side to choose. B is red and P is blue. No pattern beats a game of chance.
          </p>
          {ownPatterns(content).length > 0 && (
            <p className="warn">These tables keep patterns of their own: {ownPatterns(content).join(', ')}.</p>
          )}
        </Step>
        <LimitsStep content={content} />
      </>
    ),
  },
};
