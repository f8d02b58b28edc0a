import { Plus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { panelsOf } from '../kits/registry.ts';
import { useCalibration } from '../model/calibration.ts';
import { inWords } from '../model/format.ts';
import type { ProfileInfo } from '../model/types.ts';
import { Dialog, IconButton } from '../parts/controls.tsx';
import { Badge } from '../parts/feedback.tsx';
import { ApproveStep } from './approve-step.tsx';
import { BoxList } from './box-list.tsx';
import { useDraft } from './draft.ts';
import { GateStep } from './gate-step.tsx';
import { InputsStep } from './inputs-step.tsx';
import { NewProfile } from './new-profile.tsx';
import { SettingsForm } from './settings-form.tsx';
import { STEPS, Step } from './step.tsx';
import { TeachStep } from './teach-step.tsx';
import { TemplateStep } from './template-step.tsx';

export function CalibratePanel({ info }: { info: ProfileInfo }): ReactElement {
  const draft = useDraft(info);
  const { content } = draft;
  const saving = useCalibration((now) => now.saving.length > 0);
  const [making, setMaking] = useState(false);
  const boxes = draft.boxes.filter(({ step }) => !step);
  const inputs = info.settings.filter(({ type }) => type === 'input');
  const { bot, templates, numberFields, whyNotActing } = info;
  const { AboveRegions, AfterRegions, AfterTemplates, readsNumbers } = panelsOf(bot).calibration ?? {};
  const needsPictures = templates.names.length > 0 && !readsNumbers;
  return (
    <>
      <div className="toolbar">
        <Badge tone="accent">{bot} bot</Badge>
        <span className="grow" />
        <span className="muted" role="status">
          {saving ? 'Saving' : 'Saved'}
        </span>
        <IconButton icon={Plus} label="New profile" onClick={() => setMaking(true)} />
      </div>
      {boxes.length > 0 && (
        <Step title={STEPS.regions} note={`${boxes.filter(({ rect }) => rect).length} drawn`} first={!needsPictures}>
          {AboveRegions && <AboveRegions {...draft} />}
          <BoxList boxes={boxes} size={info.size} />
        </Step>
      )}
      {AfterRegions && <AfterRegions {...draft} />}
      <Step
        title={STEPS.templates}
        note={templates.cut.length > 0 || needsPictures ? `${templates.cut.length} cut` : 'optional'}
        first={needsPictures || boxes.length === 0}
      >
        <TemplateStep info={info} />
      </Step>
      {AfterTemplates && <AfterTemplates {...draft} />}
      {inputs.length > 0 && (
        <Step title={inWords(inputs.map(({ path }) => path.join('.')).join(' and '))}>
          <InputsStep inputs={inputs} content={content} size={info.size} />
        </Step>
      )}
      {(readsNumbers || numberFields.length > 0) && (
        <Step title={STEPS.teach}>
          <TeachStep info={info} />
        </Step>
      )}
      {info.acts && (
        <Step title={STEPS.actions}>
          <ApproveStep key={info.stamp} info={info} />
        </Step>
      )}
      <Step title={STEPS.gate} note={whyNotActing ? 'no pass' : <Badge tone="good">may act</Badge>}>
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
