import { Trash2 } from 'lucide-react';
import { type ReactElement, type ReactNode, useRef } from 'react';
import type { Field } from '../model/fields.ts';
import { formatTime } from '../model/format.ts';
import { useKeys } from '../model/keys.ts';
import { labelAt } from '../model/label-spans.ts';
import { setLabels, useLabelling } from '../model/labelling.ts';
import { usePlace } from '../model/place.ts';
import { useAnswer } from '../model/query.ts';
import { frameAt } from '../model/search.ts';
import { analysis, recording, shownFrame } from '../model/studio.ts';
import type { LookAlikes, Stretch } from '../model/types.ts';
import { IconButton, Section, submitted } from '../parts/controls.tsx';

/** With no marks, an event's window reaches this far to each side of the frame on show. */
const EVENT_REACH_MS = 2000;

/** The marked frames, or else the label or the still stretch under the playhead, or else the frame alone. */
function useSpan(
  { name: field, kind }: Field,
  groups: LookAlikes[] = [],
): Stretch & { frameMs: number; nextMs: number } {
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
  const isHere = (stretch: Stretch): boolean =>
    stretch.field === field && stretch.fromMs <= frameMs && frameMs < stretch.toMs;
  const around = labelAt(labels, field, frameMs) ?? groups.flatMap(({ stretches }) => stretches).find(isHere);
  if (around) return spanning(around.fromMs, around.toMs);
  return kind === 'event'
    ? spanning(Math.max(0, frameMs - EVENT_REACH_MS), frameMs + EVENT_REACH_MS)
    : spanning(frameMs, nextMs);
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

export function SpanForm({
  field,
  groups,
  children,
}: {
  field: Field;
  groups?: LookAlikes[];
  children: ReactNode;
}): ReactElement {
  const { frameMs, nextMs, ...span } = useSpan(field, groups);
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
  useKeys({
    i: markIn,
    o: markOut,
    escape: unmark,
    enter: () => box.current?.focus(),
    a: () => apply(botValue, true),
    delete: () => apply(''),
    backspace: () => apply(''),
  });
  const hint = field.kind === 'event' ? 'the event, none or ignore' : 'the value, none or ignore';
  return (
    <Section
      title={field.kind === 'event' ? 'Window for one event' : 'TimeRange'}
      tools={
        <span className="clock">
          {formatTime(span.fromMs)} to {formatTime(span.toMs)}
        </span>
      }
    >
      <form className="row" onSubmit={submitted(({ value }) => apply(value))}>
        <input
          ref={box}
          name="value"
          className="grow"
          aria-label="Value of the span"
          autoComplete="off"
          placeholder={label?.value ?? hint}
          onKeyDown={({ key, currentTarget }) => key === 'Escape' && currentTarget.blur()}
        />
        <button type="submit" className="primary">
          Set label
        </button>
      </form>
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
      {children}
    </Section>
  );
}
