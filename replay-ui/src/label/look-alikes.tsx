import type { ReactElement } from 'react';
import type { Input } from '../model/api.ts';
import { call } from '../model/api.ts';
import type { Field } from '../model/fields.ts';
import { count } from '../model/format.ts';
import { useKept } from '../model/kept.ts';
import { labelsByField, sharedLabel } from '../model/label-spans.ts';
import { useLabelling } from '../model/labelling.ts';
import { tell } from '../model/notice.ts';
import { usePlace } from '../model/place.ts';
import { useAction, useCall } from '../model/query.ts';
import type { LookAlikes, Rect, Size } from '../model/types.ts';
import { Section } from '../parts/controls.tsx';
import { Loading, Problem } from '../parts/feedback.tsx';
import type { Tile } from './tiles.tsx';
import { Tiles } from './tiles.tsx';

type Tolerance = Input<'lookAlikes'>['tolerance'];
type Group = LookAlikes & { tolerance?: Tolerance };

const STRICTER = { loose: 'normal', normal: 'strict', strict: null } as const;

interface Props {
  field: Field;
  /** The fields that are labelled with it. */
  family: { name: string; region: Rect }[];
  size: Size;
}

/** Groups by the pixels alone, with a value for each number from the general reader and never from the bot. */
export function LookAlikeGroups({ field, family, size }: Props): ReactElement {
  const recording = usePlace((place) => place.recording);
  const [tolerance, setTolerance] = useKept<Tolerance>('tolerance', 'normal');
  const asked = { recording, size, fields: family, tolerance, areScenes: field.moves };
  const [splits, setSplits] = useKept<Record<string, Group[]>>(`splits ${JSON.stringify(asked)}`, {});
  const found = useCall('lookAlikes', asked);
  const [{ loading: splitting, error }, start] = useAction();
  const isBare = useLabelling(({ labels }) => {
    const byField = labelsByField(labels);
    return found.data?.groups.some(({ stretches }) => !sharedLabel(byField, stretches)) ?? false;
  });
  const suggest = field.kind === 'number' && isBare;
  const read = useCall('lookAlikes', suggest ? { ...asked, suggest } : null);

  const keyOf = ({ stretches, tolerance: own }: Group): string => JSON.stringify([own, stretches[0], stretches.length]);
  const split = (group: Group): Promise<void> =>
    start(async () => {
      let parts: Group[] = [];
      for (let next = STRICTER[group.tolerance ?? tolerance]; next && parts.length < 2; next = STRICTER[next]) {
        const { groups } = await call('lookAlikes', { ...asked, tolerance: next, within: group.stretches, suggest });
        parts = groups.map((part) => ({ ...part, tolerance: next as Tolerance }));
      }
      if (parts.length > 1) setSplits({ ...splits, [keyOf(group)]: parts });
      else tell('Its members are nearly identical.');
    });
  const tilesOf = (group: Group): Tile[] =>
    splits[keyOf(group)]?.flatMap(tilesOf) ?? [
      { ...group, split: group.odd.length > 0 ? () => split(group) : undefined },
    ];
  const { groups, leftOut = 0 } = read.data ?? found.data ?? {};
  const choice = (
    <select aria-label="How alike" value={tolerance} onChange={({ target }) => setTolerance(target.value as Tolerance)}>
      <option value="strict">Nearly identical</option>
      <option value="normal">Alike</option>
      <option value="loose">Roughly alike</option>
    </select>
  );
  return (
    <Section
      title={`Look-alikes in ${family.length > 1 ? `${family.length} ${field.family} boxes` : field.name}`}
      tools={choice}
    >
      <Problem text={found.error ?? read.error ?? error} />
      {(found.loading || splitting) && <Loading task="lookAlikes">Comparing frames</Loading>}
      {read.loading && <Loading task="lookAlikes">Reading the numbers</Loading>}
      {leftOut > 0 && (
        <Problem
          tone="warn"
          text={`${count(leftOut, 'frame')} fitted no group.\nThe background may be moving: try "Roughly alike", or start from what the bot saw.`}
        />
      )}
      {groups?.length === 0 && <p className="muted">This recording did not capture that region.</p>}
      {groups?.length ? <Tiles key={tolerance} field={field} tiles={groups.flatMap(tilesOf)} /> : null}
    </Section>
  );
}
