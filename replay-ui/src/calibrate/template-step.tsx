import { Scissors, Trash2 } from 'lucide-react';
import { type ReactElement, useMemo, useRef } from 'react';
import { panelsOf } from '../kits/registry.ts';
import { call } from '../model/api.ts';
import { editProfile, useCalibration } from '../model/calibration.ts';
import { beforeUndo, did } from '../model/history.ts';
import { complain } from '../model/notice.ts';
import { usePlace } from '../model/place.ts';
import { useAction, useAnswer } from '../model/query.ts';
import { refresh, shownFrame } from '../model/studio.ts';
import type { ProfileInfo, Rect } from '../model/types.ts';
import { IconButton, submitted, TextBox } from '../parts/controls.tsx';
import { Problem } from '../parts/feedback.tsx';
import { Candidates } from '../studio/reading-detail.tsx';
import { middleOf, RectFields } from './box-list.tsx';
import { trial } from './editing.ts';
import { MaskEditor } from './mask-editor.tsx';
import { CostOfLearning } from './recording-choice.tsx';

const startCutting = (name: string): void => useCalibration.setState({ cutting: { name, region: null }, chosen: null });
const stopCutting = (): void => useCalibration.setState({ cutting: null });

function Cutter({ info, name, region }: { info: ProfileInfo; name: string; region: Rect }): ReactElement | null {
  const frame = useAnswer(shownFrame).data;
  const painted = useCalibration(({ cutting }) => cutting?.mask);
  const pixels = region.width * region.height;
  const mask = useMemo(() => (painted?.length === pixels ? painted : new Uint8Array(pixels)), [painted, pixels]);
  const setMask = (to: Uint8Array): void => useCalibration.setState({ cutting: { name, region, mask: to } });
  const [{ error, loading }, start] = useAction([region, frame?.ms]);
  if (!frame) return null;
  const save = (): Promise<void> =>
    start(async () => {
      const hidden = [...mask.keys()].filter((pixel) => mask[pixel]);
      const { warnings, change } = await beforeUndo(
        call('cutChecked', {
          profile: info.path,
          recording: usePlace.getState().recording,
          ms: frame.ms,
          name,
          region,
          hidden,
        }),
      );
      did(`the cutting of ${name} in ${info.path}`, { kind: 'files', change });
      if (warnings.length > 0) complain(warnings.join('\n'));
      stopCutting();
      refresh();
    });
  return (
    <>
      <MaskEditor picture={frame.picture} region={region} size={info.size} mask={mask} onChange={setMask} />
      <Problem text={error} />
      <CostOfLearning info={info} from={[usePlace.getState().recording]} />
      <div className="row">
        <button type="button" className="primary" disabled={loading} onClick={save}>
          Save {name}
        </button>
        <button type="button" onClick={stopCutting}>
          Cancel
        </button>
      </div>
    </>
  );
}

function Cutting({ info, name, region }: { info: ProfileInfo; name: string; region: Rect | null }): ReactElement {
  const place = (to: Rect): void => {
    const fits = to.width > 0 && to.height > 0 && to.width <= info.size.width && to.height <= info.size.height;
    if (fits) useCalibration.setState(({ cutting }) => ({ cutting: { ...cutting, name, region: to } }));
  };
  if (region) {
    return (
      <>
        <div className="row">
          <RectFields rect={region} onChange={place} />
        </div>
        <Cutter key={`${region.width} ${region.height}`} info={info} name={name} region={region} />
      </>
    );
  }
  return (
    <>
      <p className="hint">
        Find a frame that shows <b>{name}</b> and drag round it, or{' '}
        <button type="button" className="link" onClick={() => place(middleOf(info.size))}>
          place it by its numbers
        </button>
        .
      </p>
      <button type="button" onClick={stopCutting}>
        Cancel
      </button>
    </>
  );
}

export function TemplateStep({ info }: { info: ProfileInfo }): ReactElement {
  const cutting = useCalibration((now) => now.cutting);
  const readings = Object.entries(useAnswer(trial).data ?? {});
  const nameBox = useRef<HTMLInputElement>(null);
  const { names, cut } = info.templates;
  const { InTemplates, TemplateTool } = panelsOf(info.bot).calibration ?? {};
  if (cutting) return <Cutting info={info} {...cutting} />;
  const uncut = names.filter((name) => cut.every((template) => template.name !== name));
  const suggested = uncut[0] ?? names[0];
  return (
    <>
      {cut.map(({ name, path, picture, threshold }) => (
        <div key={name} className="row template">
          {picture ? <img src={picture} alt="" /> : <span className="bad">Missing</span>}
          <span className="grow clip" title={name}>
            {name}
          </span>
          {threshold !== undefined && (
            <TextBox
              type="number"
              label={`Threshold of ${name}`}
              value={String(threshold)}
              onCommit={(text) =>
                editProfile([{ path: [...path, 'threshold'], value: text ? Number(text) : undefined }])
              }
            />
          )}
          {path.length > 0 && (
            <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => editProfile([{ path }])} />
          )}
        </div>
      ))}
      {uncut.length > 0 && (
        <div className="row wrap">
          {uncut.map((name) => (
            <button key={name} type="button" onClick={() => startCutting(name)}>
              <Scissors /> {name}
            </button>
          ))}
        </div>
      )}
      {InTemplates && <InTemplates info={info} />}
      <form className="row" onSubmit={submitted(({ name = '' }) => startCutting(name))}>
        <input
          key={suggested}
          ref={nameBox}
          name="name"
          className="grow"
          aria-label="Template name"
          list="template-names"
          required
          defaultValue={suggested}
        />
        <datalist id="template-names">
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </datalist>
        <button type="submit">
          <Scissors /> Cut from this frame
        </button>
        {TemplateTool && <TemplateTool info={info} name={() => nameBox.current?.value ?? ''} />}
      </form>
      {cut.length > 0 &&
        readings
          .filter(([field, { threshold }]) => threshold !== undefined || names.includes(field))
          .filter(([field]) => !info.numberFields.some(({ name }) => name === field))
          .slice(0, 1)
          .map(([field, reading]) => (
            <div key={field} className="stack">
              <p>
                In this frame, {field} is <b>{reading.value ?? 'not found'}</b>
                {reading.value === null && reading.reason && `: ${reading.reason}`}.
              </p>
              <Candidates reading={reading} />
            </div>
          ))}
    </>
  );
}
