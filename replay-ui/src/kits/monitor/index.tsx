import type { ReactElement } from 'react';
import { Step } from '../../calibrate/step.tsx';
import { count } from '../../model/format.ts';
import type { DraftProps, KitPanels } from '../kit.ts';
import { LearnColours, LearnedColours } from './colours.tsx';
import { Games } from './games.tsx';
import { MonitorDashboard } from './monitor-dashboard.tsx';
import { statBoxes } from './stat-boxes.ts';
import { StatsStep } from './stats-step.tsx';
import type { SessionKeys } from './types.ts';

function Stats({ info, content, boxes }: DraftProps): ReactElement {
  const stats = boxes.filter(({ step }) => step === 'stats');
  return (
    <Step title="Stats" note={stats.length > 0 ? count(stats.length - 1, 'field') : 'optional'}>
      <StatsStep info={info} content={content} boxes={stats} />
    </Step>
  );
}

export const panels: KitPanels = {
  Dashboard: MonitorDashboard,
  isIn: (session) => Boolean((session as Partial<SessionKeys>).games?.length),
  SessionMain: ({ session }) => <Games session={session} />,
  calibration: {
    boxes: (info, content, _, plain) => [...plain, ...statBoxes(info, content)],
    drawsField: (field) => field.startsWith('stats.'),
    InTemplates: LearnedColours,
    TemplateTool: LearnColours,
    AfterTemplates: Stats,
  },
};
