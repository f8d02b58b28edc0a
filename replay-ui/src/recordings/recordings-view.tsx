import { Circle, Film, Upload } from 'lucide-react';
import { type DragEvent, type ReactElement, useEffect, useState } from 'react';
import { importDropped } from '../model/importing.ts';
import { complain } from '../model/notice.ts';
import { useAnswer } from '../model/query.ts';
import { refresh, workspace } from '../model/studio.ts';
import { Empty, Pending } from '../parts/feedback.tsx';
import { ImportDialog, ImportProgress, useImportChoices } from './import.tsx';
import { DeletedRecordings } from './manage.tsx';
import { RecordDialog } from './record-dialog.tsx';
import { isGradable, RecordingRow } from './recording-row.tsx';

export function RecordingsView(): ReactElement {
  const { data, error } = useAnswer(workspace);
  const [recording, setRecording] = useState(false);
  const [importing, setImporting] = useState(false);
  const [choices] = useImportChoices();
  const [filter, setFilter] = useState('');
  const [graded, setGraded] = useState<string[]>([]);
  useEffect(refresh, []);
  if (!data)
    return (
      <Pending error={error} failure="The recordings cannot be listed">
        Looking for recordings
      </Pending>
    );

  const shown = data.recordings.filter(({ path }) => path.toLowerCase().includes(filter.toLowerCase()));
  // Each grade is a whole replay, so they are made one at a time.
  const grading = shown.find((info) => 'labelled' in info && isGradable(info) && !graded.includes(info.path));
  const buttons = (
    <div className="row">
      <button type="button" onClick={() => setImporting(true)}>
        <Upload /> Import
      </button>
      <button type="button" className="primary" onClick={() => setRecording(true)}>
        <Circle /> Record a game
      </button>
    </div>
  );
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    importDropped(event.dataTransfer, choices).catch(complain);
  };
  return (
    <section className="page" aria-label="Recordings" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
      <div className="column">
        <ImportProgress />
        {data.recordings.length === 0 ? (
          <Empty icon={Film} title="No recordings yet">
            <p>
              Record about a minute of your game, or drop a video of it here. Then draw its regions, teach it, label it
              and pass the gate, all from here.
            </p>
            {buttons}
            <p>
              For a game to practise on, run <code>bot arena</code>.
            </p>
          </Empty>
        ) : (
          <>
            <div className="row wrap">
              <h2 className="title grow">Recordings</h2>
              <input
                type="search"
                aria-label="Filter by name"
                placeholder="Filter"
                onChange={({ target }) => setFilter(target.value)}
              />
              {buttons}
            </div>
            <table className="list card">
              <thead>
                <tr>
                  <th colSpan={2}>Recording</th>
                  <th className="wide">Profile</th>
                  <th className="number">Length</th>
                  <th className="number wide">Frames</th>
                  <th className="number wide">Size</th>
                  <th colSpan={2}>Gate</th>
                </tr>
              </thead>
              <tbody>
                {shown.map((info) => (
                  <RecordingRow
                    key={info.path}
                    info={info}
                    mayGrade={info === grading || graded.includes(info.path)}
                    onGraded={() => graded.includes(info.path) || setGraded([...graded, info.path])}
                  />
                ))}
              </tbody>
            </table>
            {shown.length === 0 && <p className="muted">No recording has that in its name.</p>}
          </>
        )}
        <DeletedRecordings version={data.recordings.map(({ path }) => path)} />
      </div>
      {importing && <ImportDialog onClose={() => setImporting(false)} />}
      {recording && <RecordDialog onClose={() => setRecording(false)} />}
    </section>
  );
}
