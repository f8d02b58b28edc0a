// Records the frames of one recording into another, as a process whose time and memory can be measured.
import { ExactStorage } from '../../dist/recording/frame-storage.js';
import { Recorder } from '../../dist/recording/recorder.js';
import { openRecording } from '../../dist/recording/recording.js';
import { RecordingFiles } from '../../dist/recording/recording-files.js';

const [source, out] = process.argv.slice(2);
const files = new RecordingFiles(out, { id: 'again', source: 'record' });
const recorder = new Recorder(new ExactStorage(), [files]);
for await (const { ms, frame } of openRecording(source).frames())
  await recorder.onInput({ kind: 'frame', ms, ageMs: 0, frame });
files.close();
console.log(recorder.frameCount);
