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
  | { kind: 'files'; change: string; made?: string; isRedo?: boolean }
  | { kind: 'rename'; recording: string; to: string }
  | { kind: 'delete'; recording: string; id?: string }
  | { kind: 'restore'; id: string; recording?: string };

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

const running = new Set<Promise<unknown>>();

/** For a change that takes too long to hold up the saves. An undo still waits for it, as it is the last thing done. */
export function beforeUndo<Result>(work: Promise<Result>): Promise<Result> {
  running.add(work);
  return work.finally(() => running.delete(work));
}

function follow(from: string, to: string): void {
  if (usePlace.getState().recording === from) usePlace.setState({ recording: to });
}

/** For a recording whose name another has taken, so that earlier steps do not change that one. */
function renameInHistory(from: string, to: string): void {
  const renamed = (entry: Entry): Entry =>
    entry.step.kind !== 'restore' && 'recording' in entry.step && entry.step.recording === from
      ? { ...entry, step: { ...entry.step, recording: to } }
      : entry;
  keep(KEY, { ...history(), undo: history().undo.map(renamed) });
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
      return { ...step, isRedo: !step.isRedo };
    case 'rename':
      follow(step.recording, await call('renameRecording', { ...step, isBack: true }));
      return { ...step, recording: step.to, to: step.recording };
    case 'delete': {
      const id = await call('deleteRecording', step);
      follow(step.recording, '');
      return { kind: 'restore', id, recording: step.recording };
    }
    case 'restore': {
      const recording = await call('restoreRecording', { id: step.id });
      if (step.recording && step.recording !== recording) renameInHistory(step.recording, recording);
      return { kind: 'delete', id: step.id, recording };
    }
  }
}

/** Notes something that has been done, with the step that takes it back. */
export function did(name: string, step: Step): void {
  forgetError();
  keep(KEY, { undo: [...history().undo, { name, step }].slice(-DEPTH), redo: [] });
}

export async function move(from: Side): Promise<void> {
  if (running.size > 0) tell('Waiting for the last change to end.');
  // The change is noted just after its answer has come.
  while (running.size > 0) await Promise.allSettled(running).then(() => new Promise((resolve) => setTimeout(resolve)));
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
