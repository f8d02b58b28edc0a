import { type KeyboardEvent, type ReactElement, useMemo, useRef } from 'react';
import { count } from '../model/format.ts';
import { useKeys } from '../model/keys.ts';
import { isAccepted, labelsByField, sharedLabel } from '../model/label-spans.ts';
import { acceptSuggestions, setLabels, useLabelling } from '../model/labelling.ts';
import { usePlace } from '../model/place.ts';
import { seek } from '../model/playback.ts';
import type { FieldKind, LookAlikes, Stretch } from '../model/types.ts';
import { TextBox } from '../parts/controls.tsx';
import { Meter, Problem } from '../parts/feedback.tsx';

function showFirst({ stretches: [{ field, fromMs, toMs }] }: LookAlikes): void {
  usePlace.setState({ field });
  seek((fromMs + toMs) / 2);
}

export function LookAlikeGrid({
  kind,
  groups,
  leftOut,
}: {
  kind: FieldKind;
  groups: LookAlikes[];
  leftOut: number;
}): ReactElement {
  const grid = useRef<HTMLDivElement>(null);
  const rows = useLabelling((now) => now.labels);
  const labels = useMemo(() => {
    const byField = labelsByField(rows);
    return groups.map(({ stretches }) => sharedLabel(byField, stretches));
  }, [rows, groups]);
  const suggested = useMemo(() => {
    const byField = labelsByField(rows);
    const isBare = ({ field, fromMs, toMs }: Stretch): boolean =>
      !byField.get(field)?.some((label) => label.fromMs < toMs && fromMs < label.toMs);
    return groups.flatMap(({ stretches, suggestion: value }, at) =>
      value !== null && !labels[at] && stretches.some(isBare) ? { stretches: stretches.filter(isBare), value } : [],
    );
  }, [rows, groups, labels]);
  const framesIn = (some: LookAlikes[]): number => some.reduce((sum, { frames }) => sum + frames, 0);
  const boxes = (): HTMLInputElement[] => [...(grid.current?.querySelectorAll('input') ?? [])];
  useKeys({ l: () => (boxes().find(({ value }) => !value) ?? boxes()[0])?.focus() });
  // Leaving a box saves it, so Enter only has to move on.
  const moveOn = (event: KeyboardEvent): void => {
    const box = event.target as HTMLInputElement;
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    event.stopPropagation();
    const next = event.key === 'Enter' && boxes()[boxes().indexOf(box) + 1];
    if (!next) return void box.blur();
    next.focus();
    next.select();
  };
  if (groups.length === 0) return <p className="muted">This recording did not capture that region.</p>;
  return (
    <>
      <div className="row">
        <Meter share={framesIn(groups.filter((_, at) => labels[at])) / framesIn(groups)} tone="good" />
        <span className="muted nowrap">
          {labels.filter(Boolean).length} of {count(groups.length, 'picture')} labelled
        </span>
      </div>
      {suggested.length > 0 && (
        <div className="row">
          <span className="muted grow">Grey values are suggestions. Type over any that is wrong.</span>
          <button type="button" className="primary" onClick={() => acceptSuggestions(suggested)}>
            Accept {count(suggested.length, 'suggestion')}
          </button>
        </div>
      )}
      {leftOut > 0 && (
        <Problem
          tone="warn"
          text={`${count(leftOut, 'frame')} fitted no group.\nThe background may be moving: try "Roughly alike".`}
        />
      )}
      <div ref={grid} className="look-alikes" onKeyDownCapture={moveOn}>
        {groups.map((group, at) => {
          const { picture, oddest, stretches, suggestion } = group;
          const label = labels[at];
          return (
            <div
              key={`${stretches[0].field} ${stretches[0].fromMs}`}
              className={label ? 'done' : ''}
              onFocusCapture={() => showFirst(group)}
            >
              <div className="pictures">
                <img src={picture} alt={`Look ${at + 1}`} />
                {oddest && <img src={oddest} alt="Its least alike member" title="Its least alike member" />}
              </div>
              <TextBox
                label={`Value of picture ${at + 1}`}
                value={label?.value ?? ''}
                placeholder={suggestion ?? undefined}
                onCommit={(text) => setLabels(kind, stretches, text)}
              />
              <small className="muted" title={count(stretches.length, 'stretch', 'stretches')}>
                ×{stretches.length}
                {label && isAccepted(label) && '*'}
              </small>
            </div>
          );
        })}
      </div>
    </>
  );
}
