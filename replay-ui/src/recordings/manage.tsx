import { Pencil, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { useState } from 'react';
import { call } from '../model/api.ts';
import { formatDate } from '../model/format.ts';
import { beforeUndo, did } from '../model/history.ts';
import { perform } from '../model/library.ts';
import { ask, complain, tell } from '../model/notice.ts';
import { usePlace } from '../model/place.ts';
import { useAction, useCall } from '../model/query.ts';
import { refresh } from '../model/studio.ts';
import { Dialog, IconButton, Section, submitted } from '../parts/controls.tsx';
import { Problem } from '../parts/feedback.tsx';

function RenameDialog({ path, onClose }: { path: string; onClose(): void }): ReactElement {
  const [{ error, loading }, start] = useAction();
  const rename = submitted(({ to = '' }) =>
    start(async () => {
      const recording = await beforeUndo(call('renameRecording', { recording: path, to }));
      did(`the renaming of ${path}`, { kind: 'rename', recording, to: path });
      if (usePlace.getState().recording === path) usePlace.setState({ recording });
      refresh();
      onClose();
    }),
  );
  return (
    <Dialog title="Rename the recording" onClose={onClose}>
      <form className="form" onSubmit={rename}>
        <label>
          New name
          <input name="to" required defaultValue={path} />
        </label>
        <Problem text={error} />
        <button type="submit" className="primary" disabled={loading}>
          Rename
        </button>
      </form>
    </Dialog>
  );
}

export function ManageButtons({ path }: { path: string }): ReactElement {
  const [renaming, setRenaming] = useState(false);
  const [{ loading }, start] = useAction();
  const remove = async (): Promise<void> => {
    if (await perform(`the deletion of ${path}`, { kind: 'delete', recording: path }))
      tell(`${path} is deleted. You can undo that, or bring it back at the foot of this list.`);
  };
  return (
    <span className="nowrap">
      <IconButton icon={Pencil} label={`Rename ${path}`} onClick={() => setRenaming(true)} />
      <IconButton icon={Trash2} label={`Delete ${path}`} disabled={loading} onClick={() => start(remove)} />
      {renaming && <RenameDialog path={path} onClose={() => setRenaming(false)} />}
    </span>
  );
}

/** `version` changes whenever the list of recordings has been read again. */
export function DeletedRecordings({ version }: { version: unknown }): ReactElement | null {
  const [purges, setPurges] = useState(0);
  const { data } = useCall('deleted', {}, { version: [version, purges] });
  const purge = async (id: string, path: string): Promise<void> => {
    if (await ask({ title: `Delete ${path} for good?`, text: 'This cannot be undone.', yes: 'Delete it' }))
      await call('purgeRecording', { id }).then(() => setPurges(purges + 1), complain);
  };
  if (!data?.length) return null;
  return (
    <div className="card">
      <Section title="Deleted">
        {data.map(({ id, path, epochMs }) => (
          <div key={id} className="row">
            <span className="grow clip" title={path}>
              {path}
            </span>
            <span className="muted wide">{formatDate(epochMs)}</span>
            <button type="button" onClick={() => perform(`the return of ${path}`, { kind: 'restore', id })}>
              Bring it back
            </button>
            <button type="button" onClick={() => purge(id, path)}>
              Delete for good
            </button>
          </div>
        ))}
      </Section>
    </div>
  );
}
