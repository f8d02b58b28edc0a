import type { ChangeEvent, ReactElement } from 'react';
import type { ImportChoices } from '../model/importing.ts';
import { importFiles, useImporting } from '../model/importing.ts';
import { useKept } from '../model/kept.ts';
import { Dialog } from '../parts/controls.tsx';
import { Loading } from '../parts/feedback.tsx';

const USUAL_FPS = 15;

export function useImportChoices(): [ImportChoices, (choices: ImportChoices) => void] {
  return useKept<ImportChoices>('import choices', { fps: USUAL_FPS });
}

export function ImportDialog({ onClose }: { onClose(): void }): ReactElement {
  const [choices, setChoices] = useImportChoices();
  const take = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    const files = [...(target.files ?? [])];
    const [folder] = files[0]?.webkitRelativePath.split('/') ?? [];
    importFiles(
      files.filter(({ webkitRelativePath }) => webkitRelativePath.split('/').length <= 2),
      choices,
      folder || undefined,
    );
    onClose();
  };
  return (
    <Dialog title="Import footage" onClose={onClose}>
      <div className="form">
        <label>
          Frames a second
          <input
            type="number"
            min="0.01"
            step="any"
            defaultValue={choices.fps}
            placeholder="All of a video's, or 10 for pictures"
            onChange={({ target }) => setChoices({ ...choices, fps: Number(target.value) || undefined })}
          />
        </label>
        <label>
          Keep a video as it is
          <select
            value={String(choices.compact ?? '')}
            onChange={({ target }) =>
              setChoices({ ...choices, compact: target.value ? target.value === 'true' : undefined })
            }
          >
            <option value="">If it is over 100 MB</option>
            <option value="true">Yes: small, and quick to import</option>
            <option value="false">No: quicker to replay, with no ffmpeg</option>
          </select>
        </label>
        <div className="row wrap">
          <label className="button primary picker">
            Choose videos
            <input type="file" multiple className="spoken" onChange={take} />
          </label>
          <label className="button picker">
            Choose a folder of pictures
            <input type="file" className="spoken" {...{ webkitdirectory: '' }} onChange={take} />
          </label>
        </div>
        <p className="muted">
          You can also drop them on the list. A pass needs two: one to teach from, and one to test on.
        </p>
      </div>
    </Dialog>
  );
}

export function ImportProgress(): ReactElement | null {
  const { current, waiting } = useImporting();
  if (!current) return null;
  const isSent = current.sent >= 1;
  return (
    <div className="card padded row">
      <div className="grow">
        <Loading task={isSent ? 'importUpload' : ''} done={isSent ? undefined : current.sent}>
          {isSent ? 'Importing' : 'Copying'} {current.name}
        </Loading>
      </div>
      {waiting > 1 && <span className="muted">{waiting - 1} more to come</span>}
      <button type="button" onClick={current.cancel}>
        Cancel
      </button>
    </div>
  );
}
