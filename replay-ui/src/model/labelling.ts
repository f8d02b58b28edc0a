import { create } from 'zustand';
import { call } from './api.ts';
import type { Field } from './fields.ts';
import { ACCEPTED, withoutSpan, withoutWindows } from './label-spans.ts';
import { complain } from './notice.ts';
import { usePlace } from './place.ts';
import { labelSheet, profile, refreshLabels } from './studio.ts';
import type { LabelRow, Stretch } from './types.ts';
import { UndoStack } from './undo.ts';

interface Labelling {
  /** What is on show, which runs ahead of the file while a save is under way. */
  labels: LabelRow[];
  unsaved: number;
  /** The marked span. */
  inMs: number | null;
  outMs: number | null;
}

export const useLabelling = create<Labelling>(() => ({ labels: [], unsaved: 0, inMs: null, outMs: null }));

/** The revision that the labels on show build on, for each recording. */
const revisions = new Map<string, string>();
let saving = Promise.resolve();

async function save(recording: string, labels: LabelRow[], numberFields: string[]): Promise<void> {
  try {
    const revision = await call('saveLabels', {
      recording,
      labels,
      numberFields,
      revision: revisions.get(recording) ?? '',
    });
    revisions.set(recording, revision);
  } catch (error) {
    complain(error);
    revisions.delete(recording);
  }
  useLabelling.setState(({ unsaved }) => ({ unsaved: unsaved - 1 }));
  if (useLabelling.getState().unsaved === 0) refreshLabels();
}

export const labelHistory = new UndoStack<LabelRow[]>((labels) => {
  const { labels: before, unsaved } = useLabelling.getState();
  const { recording } = usePlace.getState();
  const numberFields = profile.data?.numberFields.map(({ name }) => name) ?? [];
  useLabelling.setState({ labels, unsaved: unsaved + 1 });
  saving = saving.then(() => save(recording, labels, numberFields));
  return before;
});

let shownRecording = '';

labelSheet.store.subscribe(({ data, loading }) => {
  const { recording } = usePlace.getState();
  if (recording !== shownRecording) {
    shownRecording = recording;
    revisions.delete(recording);
    useLabelling.setState({ labels: [], inMs: null, outMs: null });
    labelHistory.clear();
  }
  if (!data || loading || data.revision === revisions.get(recording)) return;
  if (useLabelling.getState().unsaved > 0 && revisions.has(recording)) return;
  // Undo would otherwise wipe out what was changed elsewhere.
  labelHistory.clear();
  revisions.set(recording, data.revision);
  useLabelling.setState({ labels: data.labels });
});

/** Gives the stretches a value, or takes their labels away when it is empty. */
export function setLabels(kind: Field['kind'], stretches: Stretch[], text: string, accepted = false): void {
  const value = text.trim();
  if (kind === 'number' && value && !/^(none|ignore|[+\-\p{Sc}]*\d[\d,.:' /%\p{L}]*)$/iu.test(value)) {
    complain(`"${value}" is not a number.\nType the number as it is shown, none or ignore.`);
    return;
  }
  const kept = stretches.reduce(kind === 'event' ? withoutWindows : withoutSpan, useLabelling.getState().labels);
  const added = value ? stretches.map((stretch) => ({ ...stretch, value, others: accepted ? ACCEPTED : {} })) : [];
  labelHistory.do([...kept, ...added]);
}

/** In one step that can be undone. Each row is marked as accepted. */
export function acceptSuggestions(groups: { stretches: Stretch[]; value: string }[]): void {
  const rows = groups.flatMap(({ stretches, value }) =>
    stretches.map((stretch) => ({ ...stretch, value, others: ACCEPTED })),
  );
  labelHistory.do([...rows.reduce(withoutSpan, useLabelling.getState().labels), ...rows]);
}

addEventListener('beforeunload', (event) => useLabelling.getState().unsaved > 0 && event.preventDefault());
