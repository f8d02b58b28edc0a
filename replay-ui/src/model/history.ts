// One list of all that the page has changed on disk, so that Undo takes back the last thing done, whatever it was.
import { call, Refusal } from './api.ts';
import { keep, kept, useKept } from './kept.ts';
import { complain, forgetError, tell } from './notice.ts';
import { usePlace } from './place.ts';
import { queue } from './queue.ts';
import { profile, refresh } from './studio.ts';
import type { Edit, LabelChange } from './types.ts';

const KEY = 'history';
const DEPTH = 200;

/** Whatever puts things back. The server refuses one whose files have been changed elsewhere. */
export type Step =
  | ({ kind: 'labels'; recording: string } & LabelChange)
  | { kind: 'edits'; profile: string; edits: Edit[]; expected: Edit[] }
  /** `made` is a profile that is gone once this is undone. */
  | { kind: 'files'; change: string; made?: string }
  | { kind: 'rename'; recording: string; to: string }
  | { kind: 'delete'; recording: string; id?: string }
  | { kind: 'restore'; id: string };

interface Entry {
  /** Such as "the deletion of recordings/monday". */
  name: string;
  step: Step;
  hasFailed?: boolean;
}

type Side = 'undo' | 'redo';
type History = Record<Side, Entry[]>;

const EMPTY: History = { undo: [], redo: [] };
const history = (): History => kept<History>(KEY) ?? EMPTY;

export const useHistory = (): History => useKept(KEY, EMPTY)[0];

/** Saves go one at a time, and an undo waits for those before it. */
export const inTurn = queue();

function follow(from: string, to: string): void {
  if (usePlace.getState().recording === from) usePlace.setState({ recording: to });
}

/** Returns the step that reverses it. */
export async function take(step: Step): Promise<Step> {
  switch (step.kind) {
    case 'labels':
      await call('changeLabels', step);
      return { ...step, removed: step.added, added: step.removed };
    case 'edits': {
      const data = await call('editProfile', step);
      if (data && profile.data?.path === step.profile) profile.store.setState({ data });
      else refresh();
      return { ...step, edits: step.expected, expected: step.edits };
    }
    case 'files':
      await call('swapFiles', step);
      if (usePlace.getState().profile === step.made) usePlace.setState({ profile: '' });
      return step;
    case 'rename':
      follow(step.recording, await call('renameRecording', { ...step, isBack: true }));
      return { ...step, recording: step.to, to: step.recording };
    case 'delete': {
      const id = await call('deleteRecording', step);
      follow(step.recording, '');
      return { kind: 'restore', id };
    }
    case 'restore':
      return { kind: 'delete', id: step.id, recording: await call('restoreRecording', step) };
  }
}

/** Notes something that has been done, with the step that takes it back. */
export function did(name: string, step: Step): void {
  forgetError();
  keep(KEY, { undo: [...history().undo, { name, step }].slice(-DEPTH), redo: [] });
}

export function move(from: Side): Promise<void> {
  const to = from === 'undo' ? 'redo' : 'undo';
  return inTurn(async () => {
    const entry = history()[from].at(-1);
    if (!entry) return tell(`There is nothing to ${from}.`);
    const { name } = entry;
    const replaceBy = (...left: Entry[]): Entry[] => history()[from].flatMap((one) => (one === entry ? left : one));
    try {
      const step = await take(entry.step);
      keep(KEY, { [from]: replaceBy(), [to]: [...history()[to], { name, step }] });
      tell(`${from === 'undo' ? 'Undid' : 'Redid'} ${name}.`);
    } catch (error) {
      // A file that was held open gets a second try. A step that cannot be taken must not bar those before it.
      const isLost = error instanceof Refusal && (error.isOvertaken || entry.hasFailed);
      keep(KEY, { ...history(), [from]: isLost ? replaceBy() : replaceBy({ ...entry, hasFailed: true }) });
      complain(error);
    }
    refresh();
  });
}
