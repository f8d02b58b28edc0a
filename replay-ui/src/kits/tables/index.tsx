import type { ReactElement } from 'react';
import { Step } from '../../calibrate/step.tsx';
import { useCalibration } from '../../model/calibration.ts';
import { count } from '../../model/format.ts';
import type { DraftProps, KitPanels } from '../kit.ts';
import { originsOf, tableBoxes } from './boxes.ts';
import { Copies } from './copies.tsx';
import { History } from './history.tsx';
import { PatternEditor } from './pattern-editor.tsx';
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
  SessionMain: ({ session }) => <History tables={tablesOf(session)} />,
  SessionSide: ({ session }) => <PatternEditor session={session.path} initial={tablesOf(session)[0]?.patterns ?? ''} />,
  calibration: {
    readsNumbers: true,
    partCount: (content) => originsOf(content).length,
    boxes: (_, content, table, plain) => [
      ...tableBoxes(content, Math.max(0, table - 1), table > 0),
      ...plain.filter(({ name }) => !name.startsWith('layout.')),
    ],
    drawsField: (field) => /^table\d+\./.test(field),
    Overlay: Copies,
    AboveRegions: TableChoice,
    AfterRegions: ({ info, content }) => (
      <Step title="Repeat the table" note={count(originsOf(content).length, 'table')}>
        <RepeatForm content={content} size={info.size} />
      </Step>
    ),
  },
};
