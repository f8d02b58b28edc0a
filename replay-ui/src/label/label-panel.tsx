import { type ReactElement, useState } from 'react';
import type { Input } from '../model/api.ts';
import { useFields } from '../model/fields.ts';
import { count } from '../model/format.ts';
import { labelHistory, useLabelling } from '../model/labelling.ts';
import { go, usePlace } from '../model/place.ts';
import { useAnswer, useCall } from '../model/query.ts';
import { labelSheet } from '../model/studio.ts';
import type { ProfileInfo } from '../model/types.ts';
import { Section, UndoButtons } from '../parts/controls.tsx';
import { Loading, Problem } from '../parts/feedback.tsx';
import { LookAlikeGrid } from './look-alike-grid.tsx';
import { SpanForm } from './span-form.tsx';

type Tolerance = Input<'lookAlikes'>['tolerance'];

function StillNeeded({ decidesBy }: { decidesBy: string[] }): ReactElement | null {
  const labels = useLabelling((now) => now.labels);
  const tested = new Set(
    labels.filter(({ value }) => value !== 'none' && value !== 'ignore').map(({ field }) => field),
  );
  const missing = decidesBy.filter((field) => !tested.has(field));
  if (missing.length === 0) return null;
  return (
    <p className="muted">
      A pass needs labels for{' '}
      <button type="button" className="link" onClick={() => usePlace.setState({ field: missing[0] })}>
        {missing[0]}
      </button>
      {missing.length > 1 && ` and ${count(missing.length - 1, 'other field')}`}.
    </p>
  );
}

export function LabelPanel({ info }: { info: ProfileInfo }): ReactElement {
  const fields = useFields();
  const name = usePlace((place) => place.field);
  const recording = usePlace((place) => place.recording);
  const sheet = useAnswer(labelSheet);
  const status = useLabelling(({ labels, unsaved }) =>
    unsaved > 0 ? 'Saving' : `${count(labels.length, 'label')} saved`,
  );
  const [tolerance, setTolerance] = useState<Tolerance>('normal');
  const [suggest, setSuggest] = useState(false);
  const field = fields.find((one) => one.name === name);
  const family = fields.flatMap(({ name, region, family }) =>
    region && family === field?.family ? { name, region } : [],
  );
  const found = useCall(
    'lookAlikes',
    family.length > 0
      ? { recording, size: info.size, fields: family, tolerance, suggest: suggest && field?.kind === 'number' }
      : null,
  );

  if (!sheet.data)
    return (
      <div className="section">
        {sheet.error ? <Problem text={sheet.error} /> : <Loading>Reading the labels</Loading>}
      </div>
    );
  if (fields.length === 0) {
    return (
      <Section title="Nothing to label yet">
        <p className="muted">Draw the profile's regions first.</p>
        <button type="button" onClick={() => go({ view: 'calibrate' })}>
          Calibrate
        </button>
      </Section>
    );
  }
  const toleranceChoice = (
    <select aria-label="How alike" value={tolerance} onChange={({ target }) => setTolerance(target.value as Tolerance)}>
      <option value="strict">Nearly identical</option>
      <option value="normal">Alike</option>
      <option value="loose">Roughly alike</option>
    </select>
  );
  return (
    <>
      <div className="toolbar">
        <select aria-label="Field" value={name} onChange={({ target }) => usePlace.setState({ field: target.value })}>
          {fields.map((one) => (
            <option key={one.name}>{one.name}</option>
          ))}
        </select>
        <span className="grow" />
        <span className="muted" role="status">
          {status}
        </span>
        <UndoButtons stack={labelHistory} />
      </div>
      {field && (
        <SpanForm field={field} groups={found.data?.groups}>
          <StillNeeded decidesBy={info.decidesBy} />
        </SpanForm>
      )}
      {field && family.length > 0 && (
        <Section
          title={`Look-alikes in ${family.length > 1 ? `${family.length} ${field.family} boxes` : name}`}
          tools={toleranceChoice}
        >
          {field.kind === 'number' && !suggest && (
            <button type="button" onClick={() => setSuggest(true)}>
              Suggest values
            </button>
          )}
          <Problem text={found.error} />
          {found.loading && <Loading task="lookAlikes">Comparing frames</Loading>}
          {found.data && <LookAlikeGrid kind={field.kind} {...found.data} />}
        </Section>
      )}
    </>
  );
}
