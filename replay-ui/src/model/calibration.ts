import { create } from 'zustand';
import { call } from './api.ts';
import { valueAt, withEdits } from './boxes.ts';
import { complain } from './notice.ts';
import { profile } from './studio.ts';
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
  /** The template being cut, and where, once that is drawn. */
  cutting: { name: string; region: Rect | null } | null;
}

const UNTOUCHED = { chosen: null, part: 0, dragging: [], cutting: null };

export const useCalibration = create<Calibration>(() => ({ ...UNTOUCHED, saving: [] }));

let saving = Promise.resolve();

async function save(path: string, edits: Edit[]): Promise<void> {
  try {
    const data = await call('editProfile', { profile: path, edits });
    if (profile.data?.path === path) profile.store.setState({ data });
  } catch (error) {
    complain(error);
  }
  useCalibration.setState((now) => ({ saving: now.saving.slice(1) }));
}

/** The profile as it will be once the saves under way have ended. */
export function settledContent(): ProfileInfo['content'] {
  return withEdits(profile.data?.content ?? {}, useCalibration.getState().saving.flat());
}

export const profileHistory = new UndoStack<Edit[]>((edits) => {
  const before = settledContent();
  const path = profile.data?.path ?? '';
  useCalibration.setState((now) => ({ saving: [...now.saving, edits], dragging: [] }));
  saving = saving.then(() => save(path, edits));
  return edits.map(({ path }) => ({ path, value: valueAt(before, path) })).reverse();
});

export function editProfile(edits: Edit[]): void {
  profileHistory.do(edits);
}

profile.store.subscribe((now, before) => {
  if (now.data?.path === before.data?.path) return;
  profileHistory.clear();
  useCalibration.setState(UNTOUCHED);
});
