import { Plus } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import { boxesOf, originsOf } from '../model/boxes.ts';
import { profileHistory, useCalibration, useDraft } from '../model/calibration.ts';
import { count } from '../model/format.ts';
import type { ProfileInfo } from '../model/types.ts';
import { Dialog, IconButton, UndoButtons } from '../parts/controls.tsx';
import { Badge } from '../parts/feedback.tsx';
import { BoxList } from './box-list.tsx';
import { GateStep } from './gate-step.tsx';
import { NewProfile } from './new-profile.tsx';
import { RepeatForm } from './repeat-form.tsx';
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

export function CalibratePanel({ info }: { info: ProfileInfo }): ReactElement {
  const { content } = useDraft(info);
  const saving = useCalibration((now) => now.saving.length > 0);
  const [making, setMaking] = useState(false);
  const boxes = boxesOf(info, content);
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
        <Step title="Regions" note={`${boxes.filter(({ rect }) => rect).length} drawn`} first={isTables}>
          <BoxList boxes={boxes} size={info.size} />
        </Step>
      )}
      {isTables && (
        <Step title="Repeat the table" note={count(originsOf(content).length, 'table')}>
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
