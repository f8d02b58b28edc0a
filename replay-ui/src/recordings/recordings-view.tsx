import { Circle, Film } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { useAnswer } from '../model/query.ts';
import { refresh, workspace } from '../model/studio.ts';
import { Empty, Pending } from '../parts/feedback.tsx';
import { RecordDialog } from './record-dialog.tsx';
import { RecordingRow } from './recording-row.tsx';

export function RecordingsView(): ReactElement {
  const { data, error } = useAnswer(workspace);
  const [recording, setRecording] = useState(false);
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
  const grading = shown.find(
    (info) => 'labelled' in info && info.labelled && info.profile && !graded.includes(info.path),
  );
  const recordButton = (
    <button type="button" className="primary" onClick={() => setRecording(true)}>
      <Circle /> Record a game
    </button>
  );
  return (
    <div className="page">
      {data.recordings.length === 0 ? (
        <Empty icon={Film} title="No recordings yet">
          <p>
            Record about a minute of your game. Then draw its regions, teach it, label it and pass the gate, all from
            here.
          </p>
          {recordButton}
          <p>
            For a video, run <code>bot import</code>. For a game to practise on, run <code>bot arena</code>.
          </p>
        </Empty>
      ) : (
        <div className="column">
          <div className="row">
            <h2 className="title grow">Recordings</h2>
            <input
              type="search"
              aria-label="Filter by name"
              placeholder="Filter"
              onChange={({ target }) => setFilter(target.value)}
            />
            {recordButton}
          </div>
          <table className="list card">
            <thead>
              <tr>
                <th colSpan={2}>Recording</th>
                <th>Profile</th>
                <th className="number">Length</th>
                <th className="number">Frames</th>
                <th className="number">Size</th>
                <th>Gate</th>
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
        </div>
      )}
      {recording && <RecordDialog onClose={() => setRecording(false)} />}
    </div>
  );
}
