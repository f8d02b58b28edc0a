import { Bot } from 'lucide-react';
import type { ReactElement } from 'react';
import { useState } from 'react';
import { STEPS } from '../calibrate/step.tsx';
import type { Field } from '../model/fields.ts';
import { partOf, useFields } from '../model/fields.ts';
import { count } from '../model/format.ts';
import { useLabelling } from '../model/labelling.ts';
import { go, usePlace } from '../model/place.ts';
import { useAnswer } from '../model/query.ts';
import { analysis, labelSheet } from '../model/studio.ts';
import type { ProfileInfo, Size } from '../model/types.ts';
import { Section } from '../parts/controls.tsx';
import { Loading, Problem } from '../parts/feedback.tsx';
import { BotSuggestions } from './bot-suggestions.tsx';
import { LookAlikeGroups } from './look-alikes.tsx';
import { SpanForm } from './span-form.tsx';

function Suggestions({ field, family, size }: { field: Field; family: Field[]; size: Size }): ReactElement {
  const [fromBot, setFromBot] = useState(false);
  const { data: timeline, loading: isReplaying } = useAnswer(analysis);
  const whole = { x: 0, y: 0, ...size };
  const boxes = family.flatMap(({ name, region }) => (region ? { name, region: field.moves ? whole : region } : []));
  // A thing that may be anywhere is too small to tell whole pictures apart by, so it is shown where it was seen.
  if (field.isThing && timeline?.isWhole) return <BotSuggestions field={field} family={family} timeline={timeline} />;
  if (field.kind !== 'number' && isReplaying)
    return (
      <div className="section">
        <Loading>Replaying through the bot</Loading>
      </div>
    );
  return (
    <>
      <div className="section">
        <button type="button" aria-pressed={fromBot} disabled={!timeline?.isWhole} onClick={() => setFromBot(!fromBot)}>
          <Bot /> Start from what the bot saw
        </button>
      </div>
      {fromBot && timeline && <BotSuggestions field={field} family={family} timeline={timeline} />}
      {!fromBot && boxes.length > 0 && <LookAlikeGroups field={field} family={boxes} size={size} />}
    </>
  );
}

export function LabelPanel({ info }: { info: ProfileInfo }): ReactElement {
  const fields = useFields();
  const name = usePlace((place) => place.field);
  const sheet = useAnswer(labelSheet);
  const status = useLabelling(({ labels, unsaved }) =>
    unsaved > 0 ? 'Saving' : `${count(labels.length, 'label')} saved`,
  );
  const field = fields.find((one) => one.name === name);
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
      </div>
      {field && <SpanForm field={field} />}
      {field && partOf(name) === 'action' && (
        <div className="section">
          <button type="button" onClick={() => go({ view: 'calibrate', step: STEPS.actions })}>
            Or approve what the bot does
          </button>
        </div>
      )}
      {field && partOf(name) !== 'action' && (
        <Suggestions
          key={field.family}
          field={field}
          family={fields.filter(({ family }) => family === field.family)}
          size={info.size}
        />
      )}
    </>
  );
}
