import { ChevronLeft, ChevronRight, Split } from 'lucide-react';
import type { KeyboardEvent, ReactElement } from 'react';
import { useMemo, useRef, useState } from 'react';
import type { Field } from '../model/fields.ts';
import { count } from '../model/format.ts';
import { useKeys } from '../model/keys.ts';
import { isAccepted, labelsByField, overlap, sharedLabel } from '../model/label-spans.ts';
import { acceptSuggestions, setLabels, useLabelling } from '../model/labelling.ts';
import { usePlace } from '../model/place.ts';
import { seek } from '../model/playback.ts';
import type { Stretch } from '../model/types.ts';
import { IconButton, TextBox } from '../parts/controls.tsx';
import { Meter } from '../parts/feedback.tsx';

export const SCREENFUL = 60;

/** A picture that stands for some stretches, all of which are to get one value. */
export interface Tile {
  stretches: Stretch[];
  picture: string | undefined;
  odd?: string[];
  suggestion: string | null;
  /** Where to look for it, if that is not the middle of its first stretch. */
  ms?: number;
  split?(): void;
}

const keyOf = ({ stretches: [{ field, fromMs }] }: Tile): string => `${field} ${fromMs}`;

function show({ stretches: [{ field, fromMs, toMs }], ms }: Tile): void {
  usePlace.setState({ field });
  seek(ms ?? (fromMs + toMs) / 2);
}

function ValueBox({
  field,
  tile,
  name,
  value,
}: {
  field: Field;
  tile: Tile;
  name: string;
  value: string;
}): ReactElement {
  const commit = (text: string): void => setLabels(field.kind, tile.stretches, text);
  if (!field.values)
    return <TextBox label={name} value={value} placeholder={tile.suggestion ?? undefined} onCommit={commit} />;
  return (
    <select
      aria-label={name}
      className={value ? '' : 'muted'}
      value={value}
      onChange={({ target }) => commit(target.value)}
    >
      <option value="">{!value && tile.suggestion ? `${tile.suggestion}?` : '–'}</option>
      {[...new Set([...field.values, 'none', 'ignore', value || 'none'])].map((one) => (
        <option key={one}>{one}</option>
      ))}
    </select>
  );
}

/** A screenful of pictures at a time, to label one by one or to accept at once. */
export function Tiles({
  field,
  tiles: all,
  onPage,
}: {
  field: Field;
  tiles: Tile[];
  onPage?(from: number, to: number): void;
}): ReactElement {
  const grid = useRef<HTMLDivElement>(null);
  const [from, setFrom] = useState(0);
  const rows = useLabelling((now) => now.labels);
  const byField = useMemo(() => labelsByField(rows), [rows]);
  const tiles = all.slice(from, from + SCREENFUL);
  const isBare = (stretch: Stretch): boolean => !byField.get(stretch.field)?.some((label) => overlap(label, stretch));
  const labels = tiles.map(({ stretches }) => sharedLabel(byField, stretches));
  const suggested = tiles.flatMap(({ stretches, suggestion: value, picture }, at) =>
    value !== null && picture && !labels[at] && stretches.some(isBare)
      ? { stretches: stretches.filter(isBare), value }
      : [],
  );
  const turnTo = (start: number): void => {
    setFrom(start);
    onPage?.(start, start + SCREENFUL);
  };
  const boxes = (): HTMLInputElement[] => [
    ...(grid.current?.querySelectorAll<HTMLInputElement>('input, select') ?? []),
  ];
  useKeys({ l: () => (boxes().find(({ value }) => !value) ?? boxes()[0])?.focus() });
  // Leaving a box saves it, so Enter only has to move on.
  const moveOn = (event: KeyboardEvent): void => {
    const box = event.target as HTMLInputElement;
    if (event.key !== 'Enter' || !boxes().includes(box)) return;
    event.stopPropagation();
    event.preventDefault();
    const next = boxes()[boxes().indexOf(box) + 1];
    if (!next) return void box.blur();
    next.focus();
    next.select?.();
  };
  const done = labels.filter(Boolean).length;
  return (
    <>
      <div className="row">
        <Meter share={done / tiles.length} tone="good" />
        <span className="muted nowrap">
          {done} of {count(tiles.length, 'picture')} labelled
        </span>
        {all.length > SCREENFUL && (
          <>
            <IconButton
              icon={ChevronLeft}
              label="Earlier pictures"
              disabled={from === 0}
              onClick={() => turnTo(from - SCREENFUL)}
            />
            <span className="muted nowrap">
              {from / SCREENFUL + 1} / {Math.ceil(all.length / SCREENFUL)}
            </span>
            <IconButton
              icon={ChevronRight}
              label="More pictures"
              disabled={from + SCREENFUL >= all.length}
              onClick={() => turnTo(from + SCREENFUL)}
            />
          </>
        )}
      </div>
      {suggested.length > 0 && (
        <div className="row">
          <span className="muted grow">
            Grey values are suggestions. Correct any that is wrong, and accept the rest.
          </span>
          <button type="button" className="primary" onClick={() => acceptSuggestions(suggested)}>
            Accept {count(suggested.length, 'suggestion')}
          </button>
        </div>
      )}
      <div
        ref={grid}
        className={`look-alikes ${field.kind} ${field.moves && !field.isThing ? 'scenes' : ''}`}
        onKeyDownCapture={moveOn}
      >
        {tiles.map((tile, at) => {
          const { picture, odd = [], stretches, split } = tile;
          const [label, number] = [labels[at], from + at + 1];
          return (
            <div key={keyOf(tile)} className={label ? 'done' : ''} onFocusCapture={() => show(tile)}>
              <div className="pictures">
                {picture && <img src={picture} alt={`Look ${number}`} />}
                {[...new Set(odd)].map((member) => (
                  <img
                    key={member}
                    src={member}
                    alt="One of its least alike members"
                    title="One of its least alike members"
                  />
                ))}
              </div>
              <div className="row">
                <ValueBox field={field} tile={tile} name={`Value of picture ${number}`} value={label?.value ?? ''} />
                <small className="muted" title={count(stretches.length, 'stretch', 'stretches')}>
                  {stretches.length > 1 && `×${stretches.length}`}
                  {label && isAccepted(label) && '*'}
                </small>
                {split && <IconButton icon={Split} label={`Split picture ${number}`} onClick={split} />}
              </div>
            </div>
          );
        })}
      </div>
    </>
  );
}
