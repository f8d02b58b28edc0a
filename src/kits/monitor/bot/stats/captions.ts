import {
  centreOf,
  type Frame,
  intersect,
  median,
  offsetRect,
  type Rect,
  type WordReader,
  wholeOf,
} from '../../../../api/index.ts';
import { inPixels, type StatField, type StatsSettings } from './fields.ts';
import { wordsAfterLabel } from './parse.ts';

type Word = { text: string; region: Rect };

/** What stands after a field's caption, and the caption's row. */
interface Captioned {
  row: Rect;
  values: Word[];
}

const rightOf = ({ x, width }: Rect): number => x + width;

function captionsIn(rows: Word[][], fields: readonly StatField[]): Map<StatField, Captioned> {
  const found = fields.flatMap((field): [StatField, Captioned][] => {
    const row = rows.find((words) => wordsAfterLabel(field, words) !== null);
    const values = (row && wordsAfterLabel(field, row)) ?? [];
    return row
      ? [[field, { row: row[0].region, values: values.some(({ text }) => /\d/.test(text)) ? values : [] }]]
      : [];
  });
  return new Map(found);
}

/** Looks in the panel, and in the whole frame if a caption is missing there or a value may be cut off. */
async function findCaptions(
  stats: StatsSettings,
  fields: readonly StatField[],
  words: WordReader,
  frame: Frame,
): Promise<Map<StatField, Captioned>> {
  const look = async (region: Rect): Promise<Map<StatField, Captioned>> => {
    const rows = await words.rows(frame, region);
    return captionsIn(
      rows.map((row) => row.map(({ value, region }) => ({ text: value ?? '', region }))),
      fields,
    );
  };
  const panel = inPixels(stats.panel, frame.size);
  const inPanel = await look(panel);
  const valued = (found: Map<StatField, Captioned>): Captioned[] =>
    [...found.values()].filter(({ values }) => values.length > 0);
  const mayBeCut = valued(inPanel).some(({ values }) => values.some(({ region }) => rightOf(region) >= rightOf(panel)));
  if (inPanel.size === fields.length && valued(inPanel).length > fields.length / 2 && !mayBeCut) return inPanel;
  const inFrame = await look(wholeOf(frame.size));
  return valued(inFrame).length >= valued(inPanel).length ? inFrame : inPanel;
}

/** The first value after a caption. A row may go on to another player's. */
function firstValue([first, ...rest]: Word[]): Rect {
  let right = rightOf(first.region);
  for (const { region } of rest) if (region.x - right < region.height / 2) right = rightOf(region);
  return { ...first.region, width: right - first.region.x };
}

/** A word's box has a margin of about this share of its height. */
const MARGIN = 0.3;

function holds(box: Rect, { region }: Word): boolean {
  const [slack, { y }] = [MARGIN * region.height, centreOf(region)];
  return y > box.y && y < box.y + box.height && region.x + slack >= box.x && rightOf(region) - slack <= rightOf(box);
}

/**
 * Where each field's value is in this frame: in its region, unless the captions show that the panel has moved. The
 * general reader takes seconds over that, so it is spared where Tesseract's `rows` show the panel in its place.
 */
export async function placeFields(
  stats: StatsSettings,
  fields: readonly StatField[],
  { words, rows }: { words: WordReader; rows: Word[][] },
  frame: Frame,
): Promise<{ boxes: Map<StatField, Rect>; beside: Map<StatField, Rect> }> {
  const regionOf = ({ region }: StatField): Rect | undefined => region && inPixels(region, frame.size);
  const agreeing = [...captionsIn(rows, fields)].filter(([field, { values }]) => {
    const region = regionOf(field);
    return region && values.some((word) => holds(region, word));
  });
  if (fields.every(regionOf) && agreeing.length > fields.length / 2)
    return { boxes: new Map(fields.map((field) => [field, regionOf(field) as Rect])), beside: new Map() };
  const captions = await findCaptions(stats, fields, words, frame);
  const beside = new Map(
    [...captions].flatMap(([field, { values }]): [StatField, Rect][] =>
      values.length > 0 ? [[field, firstValue(values)]] : [],
    ),
  );
  const witnesses = [...beside].flatMap(([field, value]) => {
    const region = regionOf(field);
    const isInPlace = region && captions.get(field)?.values.some((word) => holds(region, word));
    return region
      ? [{ isInPlace, x: centreOf(value).x - centreOf(region).x, y: centreOf(value).y - centreOf(region).y }]
      : [];
  });
  const hasMoved = witnesses.filter(({ isInPlace }) => !isInPlace).length > witnesses.length / 2;
  const [x, y] = (['x', 'y'] as const).map((axis) =>
    hasMoved ? Math.round(median(witnesses.map((one) => one[axis]))) : 0,
  );
  // A lone digit is often missed, and stands in the column of the other values.
  const left = Math.min(...[...beside.values()].map((box) => box.x));
  const right = Math.max(...[...beside.values()].map(rightOf));
  for (const [field, { row }] of captions)
    if (!beside.has(field) && beside.size > 0) beside.set(field, { ...row, x: left, width: right - left });
  const boxes = fields.flatMap((field): [StatField, Rect][] => {
    const region = regionOf(field);
    const box =
      (hasMoved && beside.get(field)) || (region && intersect(offsetRect(region, { x, y }), wholeOf(frame.size)));
    return box ? [[field, box]] : [];
  });
  return { boxes: new Map(boxes), beside };
}
