import { create } from 'zustand';
import { call } from './api.ts';
import { did, inTurn } from './history.ts';
import { ACCEPTED, ACTION_FIELDS, overlap, withoutSpan, withoutWindows } from './label-spans.ts';
import { complain } from './notice.ts';
import { usePlace } from './place.ts';
import { labelSheet, profile, refreshLabels } from './studio.ts';
import type { FieldKind, LabelChange, LabelRow, Stretch } from './types.ts';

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
/** What is on show is not the file's, as after a refusal. */
let isAhead = false;

async function save(recording: string, change: LabelChange, checkedBy: string | undefined): Promise<void> {
  try {
    const revision = revisions.get(recording) ?? '';
    revisions.set(recording, await call('changeLabels', { recording, revision, profile: checkedBy, ...change }));
    const { removed, added } = change;
    const { field } = added[0] ?? removed[0];
    did(`the labelling of ${field} in ${recording}`, { kind: 'labels', recording, removed: added, added: removed });
  } catch (error) {
    complain(error);
    isAhead = true;
  } finally {
    useLabelling.setState(({ unsaved }) => ({ unsaved: unsaved - 1 }));
    if (useLabelling.getState().unsaved === 0) refreshLabels();
  }
}

/** A change names its own rows alone, so undoing it leaves what was changed elsewhere. */
function changeLabels(change: LabelChange): void {
  const [{ labels, unsaved }, gone] = [useLabelling.getState(), new Set(change.removed)];
  const [{ recording }, checkedBy] = [usePlace.getState(), profile.data?.path];
  useLabelling.setState({ labels: [...labels.filter((row) => !gone.has(row)), ...change.added], unsaved: unsaved + 1 });
  void inTurn(() => save(recording, change, checkedBy));
}

/** A file may spell a field in any letter case, as the gate allows. */
function withExactFields(labels: LabelRow[]): LabelRow[] {
  const { fields = {}, numberFields = [] } = profile.data ?? {};
  const names = [...Object.keys(fields), ...numberFields.map(({ name }) => name), ...ACTION_FIELDS];
  const exact = new Map(
    [...new Set(labels.map(({ field }) => field))].map((field) => [
      field,
      names.find((name) => folded(name) === folded(field)) ?? field,
    ]),
  );
  return labels.map((label) =>
    exact.get(label.field) === label.field ? label : { ...label, field: String(exact.get(label.field)) },
  );
}

const folded = (word: string): string => word.normalize('NFKC').toLowerCase();

let shownRecording = '';

labelSheet.store.subscribe(({ data, loading }) => {
  const { recording } = usePlace.getState();
  if (recording !== shownRecording) {
    shownRecording = recording;
    isAhead = true;
    useLabelling.setState({ labels: [], inMs: null, outMs: null });
  }
  if (!data || loading || useLabelling.getState().unsaved > 0) return;
  if (!isAhead && data.revision === revisions.get(recording)) return;
  isAhead = false;
  revisions.set(recording, data.revision);
  useLabelling.setState({ labels: withExactFields(data.labels) });
});

profile.store.subscribe(({ data }, before) => {
  if (data && data !== before.data) useLabelling.setState(({ labels }) => ({ labels: withExactFields(labels) }));
});

function replaceLabels(kind: FieldKind, stretches: Stretch[], rows: LabelRow[]): void {
  const isTouched = (label: LabelRow): boolean => stretches.some((stretch) => overlap(label, stretch));
  const removed = useLabelling.getState().labels.filter(isTouched);
  const added = [...stretches.reduce(kind === 'event' ? withoutWindows : withoutSpan, removed), ...rows];
  if (removed.length + added.length > 0) changeLabels({ removed, added });
}

/** Gives the stretches a value, or takes their labels away when it is empty. */
export function setLabels(kind: FieldKind, stretches: Stretch[], text: string, accepted = false): void {
  const value = text.trim();
  replaceLabels(
    kind,
    stretches,
    value ? stretches.map((stretch) => ({ ...stretch, value, others: accepted ? ACCEPTED : {} })) : [],
  );
}

/** Two actions may share a moment, so a new one takes no other's place. */
export function addActionLabel(window: Stretch, value: string): void {
  changeLabels({ removed: [], added: [{ ...window, value, others: {} }] });
}

/** In one step that can be undone. The stretches have no label yet, and each row is marked as accepted. */
export function acceptSuggestions(groups: { stretches: Stretch[]; value: string }[]): void {
  const added = groups.flatMap(({ stretches, value }) =>
    stretches.map((stretch) => ({ ...stretch, value, others: ACCEPTED })),
  );
  changeLabels({ removed: [], added });
}

addEventListener('beforeunload', (event) => useLabelling.getState().unsaved > 0 && event.preventDefault());
