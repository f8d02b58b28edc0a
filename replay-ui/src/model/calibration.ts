import { create } from 'zustand';
import { call } from './api.ts';
import type { Content } from './boxes.ts';
import { valueAt, withEdits } from './boxes.ts';
import { complain } from './notice.ts';
import { queue } from './queue.ts';
import { profile, refresh } from './studio.ts';
import type { Edit, ProfileInfo, Rect } from './types.ts';
import { UndoStack } from './undo.ts';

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

/** Edits that hold only while their keys have the `expected` values, or a change of files that the server has kept. */
type ProfileStep = { edits: Edit[]; expected: Edit[] } | { change: string };

const inTurn = queue();

async function save(path: string, step: ProfileStep): Promise<void> {
  try {
    if ('change' in step) return await call('swapFiles', step).then(refresh);
    const data = await call('editProfile', { profile: path, ...step });
    if (!data) refresh();
    else if (profile.data?.path === path) profile.store.setState({ data });
  } catch (error) {
    complain(error);
    refresh();
    throw error;
  } finally {
    useCalibration.setState((now) => ({ saving: now.saving.slice(1) }));
  }
}

/** The profile as it will be once the saves under way have ended. */
export function settledContent(): ProfileInfo['content'] {
  return withEdits(profile.data?.content ?? {}, useCalibration.getState().saving.flat());
}

const valuesFor = (edits: Edit[], content: Content): Edit[] =>
  edits.map(({ path }) => ({ path, value: valueAt(content, path) }));

/** Where an edit made a key's parents too, undoing it takes those away. */
function reverseOf(edits: Edit[], before: Content): ProfileStep {
  const outermost = edits.map(({ path }) => {
    const missing = path.findIndex((_, at) => valueAt(before, path.slice(0, at + 1)) === undefined);
    return { path: missing < 0 ? path : path.slice(0, missing + 1) };
  });
  return { edits: valuesFor(outermost, before).reverse(), expected: valuesFor(outermost, withEdits(before, edits)) };
}

export const profileHistory = new UndoStack<ProfileStep>((step) => {
  const [before, path] = [settledContent(), profile.data?.path ?? ''];
  useCalibration.setState((now) => ({ saving: [...now.saving, 'edits' in step ? step.edits : []], dragging: [] }));
  return { back: 'edits' in step ? reverseOf(step.edits, before) : { ...step }, saved: inTurn(() => save(path, step)) };
});

export function editProfile(edits: Edit[]): void {
  profileHistory.do({ edits, expected: valuesFor(edits, settledContent()) });
}

const unfinished = new Map<string, Calibration['cutting']>();
let openPath = '';

profile.store.subscribe(({ data }) => {
  if (!data || data.path === openPath) return;
  unfinished.set(openPath, useCalibration.getState().cutting);
  openPath = data.path;
  profileHistory.open(openPath);
  useCalibration.setState({ ...UNTOUCHED, cutting: unfinished.get(openPath) ?? null });
});

addEventListener(
  'beforeunload',
  (event) => useCalibration.getState().cutting?.mask?.includes(1) && event.preventDefault(),
);
