import { create } from 'zustand';
import type { Content } from './boxes.ts';
import { valueAt, withEdits } from './boxes.ts';
import { did, inTurn, take } from './history.ts';
import { complain } from './notice.ts';
import { profile, refresh } from './studio.ts';
import type { Edit, ProfileInfo, Rect } from './types.ts';

interface Calibration {
  /** The box that a drag on the picture draws. Null for the first that is missing. */
  chosen: string | null;
  /** The part of the game whose own boxes are edited. 0 edits what all parts share. */
  part: number;
  /** Sent to the server, and not yet answered. */
  saving: Edit[][];
  /** Of the drag in hand. */
  dragging: Edit[];
  /** The template being cut, where, once that is drawn, and the pixels that are painted out. */
  cutting: { name: string; region: Rect | null; mask?: Uint8Array } | null;
}

const UNTOUCHED = { chosen: null, part: 0, dragging: [], cutting: null };

export const useCalibration = create<Calibration>(() => ({ ...UNTOUCHED, saving: [] }));

/** The profile as it will be once the saves under way have ended. */
export function settledContent(): ProfileInfo['content'] {
  return withEdits(profile.data?.content ?? {}, useCalibration.getState().saving.flat());
}

const valuesFor = (edits: Edit[], content: Content): Edit[] =>
  edits.map(({ path }) => ({ path, value: valueAt(content, path) }));

/** Where an edit made a key's parents too, undoing it takes those away. */
function reverseOf(edits: Edit[], before: Content): { edits: Edit[]; expected: Edit[] } {
  const outermost = edits.map(({ path }) => {
    const missing = path.findIndex((_, at) => valueAt(before, path.slice(0, at + 1)) === undefined);
    return { path: missing < 0 ? path : path.slice(0, missing + 1) };
  });
  return { edits: valuesFor(outermost, before).reverse(), expected: valuesFor(outermost, withEdits(before, edits)) };
}

/** Saves edits of a profile whose content is `before`, as one step that can be undone. */
export function saveEdits(path: string, before: Content, edits: Edit[]): Promise<void> {
  return inTurn(async () => {
    await take({ kind: 'edits', profile: path, edits, expected: valuesFor(edits, before) });
    const key = edits.at(-1)?.path.join('.');
    did(`the change to ${key} in ${path}`, { kind: 'edits', profile: path, ...reverseOf(edits, before) });
  });
}

/** For the profile on show, which has the edits at once. */
export function editProfile(edits: Edit[]): void {
  const before = settledContent();
  useCalibration.setState((now) => ({ saving: [...now.saving, edits], dragging: [] }));
  saveEdits(profile.data?.path ?? '', before, edits)
    .catch((error) => {
      complain(error);
      refresh();
    })
    .finally(() => useCalibration.setState((now) => ({ saving: now.saving.slice(1) })));
}

const unfinished = new Map<string, Calibration['cutting']>();
let openPath = '';

profile.store.subscribe(({ data }) => {
  if (!data || data.path === openPath) return;
  unfinished.set(openPath, useCalibration.getState().cutting);
  openPath = data.path;
  useCalibration.setState({ ...UNTOUCHED, cutting: unfinished.get(openPath) ?? null });
});

addEventListener(
  'beforeunload',
  (event) => useCalibration.getState().cutting?.mask?.includes(1) && event.preventDefault(),
);
