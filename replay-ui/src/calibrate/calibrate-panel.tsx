import { Plus } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { StatsStep } from '../kits/monitor/stats-step.tsx';
import { RepeatForm } from '../kits/tables/repeat-form.tsx';
import { originsOf } from '../model/boxes.ts';
import { profileHistory, useCalibration, useDraft } from '../model/calibration.ts';
import { count, inWords } from '../model/format.ts';
import type { ProfileInfo } from '../model/types.ts';
import { Dialog, IconButton, UndoButtons } from '../parts/controls.tsx';
import { Badge } from '../parts/feedback.tsx';
import { BoxList } from './box-list.tsx';
import { GateStep } from './gate-step.tsx';
import { InputsStep } from './inputs-step.tsx';
import { NewProfile } from './new-profile.tsx';
import { SettingsForm } from './settings-form.tsx';
import { TeachStep } from './teach-step.tsx';
import { TemplateStep } from './template-step.tsx';

function Step({
  title,
  note,
  first,
  children,
}: {
  title: string;
  note?: ReactNode;
  first?: boolean;
  children: ReactNode;
}): ReactElement {
  const [open] = useState(first);
  return (
    <details className="section" name="step" open={open}>
      <summary>
        <span className="grow">{title}</span>
        <span className="muted">{note}</span>
      </summary>
      <div className="stack">{children}</div>
    </details>
  );
}

function TableChoice({ tables, table }: { tables: number; table: number }): ReactElement {
  const numbers = Array.from({ length: tables }, (_, at) => at + 1);
  return (
    <select
      aria-label="Tables that the regions are for"
      value={table}
      onChange={({ target }) => useCalibration.setState({ table: Number(target.value), chosen: null })}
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

export function CalibratePanel({ info }: { info: ProfileInfo }): ReactElement {
  const { content, boxes: all, table } = useDraft(info);
  const saving = useCalibration((now) => now.saving.length > 0);
  const [making, setMaking] = useState(false);
  const boxes = all.filter(({ step }) => !step);
  const stats = all.filter(({ step }) => step === 'stats');
  const inputs = info.settings.filter(({ type }) => type === 'input');
  const tables = originsOf(content).length;
  const { bot, templates, numberFields, whyNotActing } = info;
  const isTables = bot === 'tables';
  return (
    <>
      <div className="toolbar">
        <Badge tone="accent">{bot} bot</Badge>
        <span className="grow" />
        <span className="muted" role="status">
          {saving ? 'Saving' : 'Saved'}
        </span>
        <UndoButtons stack={profileHistory} />
        <IconButton icon={Plus} label="New profile" onClick={() => setMaking(true)} />
      </div>
      {boxes.length > 0 && (
        <Step
          title="Regions"
          note={`${boxes.filter(({ rect }) => rect).length} drawn`}
          first={isTables || templates.names.length === 0}
        >
          {tables > 1 && <TableChoice tables={tables} table={table} />}
          <BoxList boxes={boxes} size={info.size} />
        </Step>
      )}
      {isTables && (
        <Step title="Repeat the table" note={count(tables, 'table')}>
          <RepeatForm content={content} size={info.size} />
        </Step>
      )}
      {templates.names.length > 0 && (
        <Step
          title="Templates"
          note={templates.cut.length > 0 || !isTables ? `${templates.cut.length} cut` : 'optional'}
          first={!isTables}
        >
          <TemplateStep info={info} />
        </Step>
      )}
      {bot === 'monitor' && (
        <Step title="Stats" note={stats.length > 0 ? count(stats.length - 1, 'field') : 'optional'}>
          <StatsStep info={info} content={content} boxes={stats} />
        </Step>
      )}
      {inputs.length > 0 && (
        <Step title={inWords(inputs.map(({ path }) => path.join('.')).join(' and '))}>
          <InputsStep inputs={inputs} content={content} size={info.size} />
        </Step>
      )}
      {(isTables || numberFields.length > 0) && (
        <Step title="Teach the digits">
          <TeachStep info={info} />
        </Step>
      )}
      <Step title="Gate" note={whyNotActing ? 'no pass' : <Badge tone="good">may act</Badge>}>
        <GateStep info={info} />
      </Step>
      <Step title="Settings">
        <SettingsForm settings={info.settings} content={content} />
      </Step>
      {making && (
        <Dialog title="New profile" onClose={() => setMaking(false)}>
          <NewProfile />
        </Dialog>
      )}
    </>
  );
}
