import { type Box, type Content, rectAt, valueAt } from './boxes.ts';
import { inWords } from './format.ts';
import type { Edit, Json, Point, ProfileInfo, Rect, Setting } from './types.ts';

/** A click is shown as a ring this many canvas pixels across. */
const POINT_SIDE = 20;

function plainBox(content: Content, path: Edit['path']): Box {
  const name = path.join('.');
  return {
    name,
    title: inWords(name),
    rect: rectAt(content, path),
    optional: true,
    field: name,
    place: (to) => [{ path, value: to ? { ...to } : undefined }],
  };
}

/** A box for each rectangle of the list, and one more to add to it. */
function listBoxes(content: Content, { path, fallback }: Setting): Box[] {
  const rects = (valueAt(content, path) ?? fallback ?? []) as unknown as Rect[];
  return [...rects, null].map((rect, at) => ({
    name: [...path, at].join('.'),
    title: `${inWords(path.join('.'))} ${at + 1}`,
    rect,
    optional: true,
    field: '',
    place: (to) => [{ path, value: rects.toSpliced(at, 1, ...(to ? [to] : [])) as unknown as Json }],
  }));
}

function clickBoxes(content: Content, { path }: Setting): Box[] {
  const point = valueAt(content, [...path, 'click']) as unknown as Point | string | undefined;
  if (typeof point !== 'object') return [];
  const middleOf = ({ x, y, width, height }: Rect): Json => ({ x: x + (width >> 1), y: y + (height >> 1) });
  const box: Box = {
    name: path.join('.'),
    title: inWords(path.join('.')),
    rect: { x: point.x - POINT_SIDE / 2, y: point.y - POINT_SIDE / 2, width: POINT_SIDE, height: POINT_SIDE },
    optional: true,
    isPoint: true,
    step: 'inputs',
    field: '',
    place: (to) => (to ? [{ path: [...path, 'click'], value: middleOf(to) }] : []),
  };
  return [box];
}

/** Every setting of a profile that has a place on the picture. */
export function boxesOf({ settings }: ProfileInfo, content: Content): Box[] {
  return settings.flatMap((setting) => {
    const { type, path } = setting;
    if (type === 'rect') return plainBox(content, path);
    if (type === 'rects') return listBoxes(content, setting);
    return type === 'input' ? clickBoxes(content, setting) : [];
  });
}
