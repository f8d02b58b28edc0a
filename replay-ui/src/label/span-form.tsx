import { Trash2 } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { panelsOf } from '../kits/registry.ts';
import type { Field } from '../model/fields.ts';
import { partOf } from '../model/fields.ts';
import { formatTime } from '../model/format.ts';
import { useKeys } from '../model/keys.ts';
import { labelAt, windowAround } from '../model/label-spans.ts';
import { setLabels, useLabelling } from '../model/labelling.ts';
import { usePlace } from '../model/place.ts';
import { useAnswer } from '../model/query.ts';
import { frameAt } from '../model/search.ts';
import { analysis, profile, recording, shownFrame } from '../model/studio.ts';
import type { Stretch } from '../model/types.ts';
import { IconButton, Section, submitted } from '../parts/controls.tsx';
import { ACTION_REACH } from './action-drawing.tsx';

/** An event is marked at the first frame that shows it, and the bot then has a while to tell of it. */
const EVENT_REACH = { beforeMs: 500, afterMs: 2000 };
/** Shift with these has another use. */
const TAKEN_LETTERS = ['e'];

/** The marked frames, or else the label under the playhead, or else the frame alone or an event's window. */
function useSpan({ name: field, kind }: Field): Stretch & { frameMs: number; nextMs: number } {
  const times = useAnswer(recording).data?.times ?? [0];
  const frame = usePlace(({ ms }) => frameAt(times, ms));
  const { labels, inMs, outMs } = useLabelling();
  const [frameMs, nextMs] = [times[frame], times[frame + 1] ?? times[frame] + 1];
  const spanning = (fromMs: number, toMs: number): ReturnType<typeof useSpan> => ({
    field,
    fromMs,
    toMs,
    frameMs,
    nextMs,
  });
  if ((inMs ?? outMs) !== null)
    return spanning(Math.min(inMs ?? frameMs, (outMs ?? nextMs) - 1), Math.max(outMs ?? nextMs, (inMs ?? frameMs) + 1));
  const reach = partOf(field) === 'action' ? ACTION_REACH : (panelsOf(profile.data?.bot).eventReach ?? EVENT_REACH);
  const around = labelAt(labels, field, frameMs) ?? (kind === 'event' && windowAround(labels, field, frameMs, reach));
  return around ? spanning(around.fromMs, around.toMs) : spanning(frameMs, nextMs);
}

/** One key for each value: M for the only one, or else Shift and a letter of its own. */
function keysFor(values: string[]): (string | undefined)[] {
  if (values.length === 1) return ['m'];
  const taken = [...TAKEN_LETTERS];
  return values.map((value) => {
    const letter = value
      .toLowerCase()
      .match(/[a-z]/g)
      ?.find((one) => !taken.includes(one));
    if (letter) taken.push(letter);
    return letter && `shift+${letter}`;
  });
}

/** What the bot made of the frame on show, or of the span if the field is an event. */
function useBotValue({ name, kind }: Field, { fromMs, toMs }: Stretch, frameMs: number): string | undefined {
  const shown = useAnswer(shownFrame).data;
  // Just after a seek, the reading in hand is still that of the frame before.
  const reading = shown?.ms === frameMs ? shown.moment?.readings[name] : undefined;
  const happenings = useAnswer(analysis).data?.happenings;
  if (kind !== 'event') return reading && String(reading.value ?? 'none');
  return happenings?.find((one) => one.name === name && fromMs <= one.ms && one.ms < toMs)?.text;
}

export function SpanForm({ field }: { field: Field }): ReactElement {
  const { frameMs, nextMs, ...span } = useSpan(field);
  const botValue = useBotValue(field, span, frameMs);
  const box = useRef<HTMLInputElement>(null);
  const label = useLabelling(({ labels }) => labelAt(labels, field.name, frameMs));
  const markIn = (): void => useLabelling.setState({ inMs: frameMs });
  const markOut = (): void => useLabelling.setState({ outMs: nextMs });
  const unmark = (): void => useLabelling.setState({ inMs: null, outMs: null });
  const apply = (value: string | undefined, accepted = false): void => {
    if (value === undefined) return;
    setLabels(field.kind, [span], value, accepted);
    unmark();
    box.current?.form?.reset();
    box.current?.blur();
  };
  const values = field.values ?? [];
  const keys = keysFor(values);
  useKeys({
    ...Object.fromEntries(values.map((value, at) => [keys[at], () => apply(value)])),
    enter: () => box.current?.focus(),
    a: () => apply(botValue, true),
    delete: () => apply(''),
    backspace: () => apply(''),
  });
  const isDrawn = field.name === 'action.click' || field.name === 'action.drag';
  const hint = `${field.name === 'action.key' ? 'a key such as Space' : isDrawn ? 'x y width height' : 'the value'}, none or ignore`;
  return (
    <Section
      title={field.kind === 'event' ? 'Window for one event' : 'Span'}
      tools={
        <span className="clock">
          {formatTime(span.fromMs)} to {formatTime(span.toMs)}
        </span>
      }
    >
      {isDrawn && (
        <p className="hint">
          Drag a box on the picture round where the bot should{' '}
          {field.name === 'action.drag' ? 'start, and another where it should end' : 'click'}.
        </p>
      )}
      {field.values ? (
        <div className="row wrap">
          {[...values, 'none', 'ignore'].map((value, at) => (
            <button
              key={value}
              type="button"
              aria-pressed={label?.value.toLowerCase() === value.toLowerCase()}
              onClick={() => apply(value)}
            >
              {value} {keys[at] && <kbd>{keys[at].replace('shift+', '⇧').toUpperCase()}</kbd>}
            </button>
          ))}
        </div>
      ) : (
        <form className="row" onSubmit={submitted(({ value }) => apply(value))}>
          <input
            ref={box}
            name="value"
            className="grow"
            aria-label="Value of the span"
            autoComplete="off"
            placeholder={label?.value ?? hint}
            onKeyDown={({ key, currentTarget }) =>
              key === 'Escape' && Object.assign(currentTarget, { value: '' }).blur()
            }
          />
          <button type="submit" className="primary">
            Set label
          </button>
        </form>
      )}
      <div className="row wrap">
        <button type="button" onClick={markIn}>
          From here <kbd>I</kbd>
        </button>
        <button type="button" onClick={markOut}>
          To here <kbd>O</kbd>
        </button>
        <button
          type="button"
          disabled={botValue === undefined}
          title="Save the bot's own reading, marked as accepted"
          onClick={() => apply(botValue, true)}
        >
          Accept {botValue} <kbd>A</kbd>
        </button>
        <IconButton icon={Trash2} label="Remove the label" keys="Delete" disabled={!label} onClick={() => apply('')} />
      </div>
    </Section>
  );
}
