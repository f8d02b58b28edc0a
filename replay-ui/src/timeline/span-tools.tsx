import { Scissors } from 'lucide-react';
import type { ReactElement } from 'react';
import { useState } from 'react';
import type { Output } from '../model/api.ts';
import { call } from '../model/api.ts';
import { count, formatTime, freeName } from '../model/format.ts';
import { beforeUndo, did } from '../model/history.ts';
import { useKeys } from '../model/keys.ts';
import { useLabelling } from '../model/labelling.ts';
import { complain, tell } from '../model/notice.ts';
import { usePlace } from '../model/place.ts';
import { useAction, useAnswer } from '../model/query.ts';
import { frameAt } from '../model/search.ts';
import { profile, refresh, workspace } from '../model/studio.ts';
import { Dialog, submitted } from '../parts/controls.tsx';
import { Loading, Problem } from '../parts/feedback.tsx';

const FORMATS = { '.mp4': 'MP4', '.gif': 'GIF', '': 'A folder of PNGs' };

interface Span {
  recording: string;
  from: number;
  to: number;
}

function SpanDialog({ span, onClose }: { span: Span; onClose(): void }): ReactElement {
  const taken = useAnswer(workspace).data?.recordings.map(({ path }) => path) ?? [];
  const info = useAnswer(profile).data;
  const usable = info && !info.problem ? info.path : undefined;
  const [{ error, loading }, start] = useAction();
  const finish = (text: string): void => {
    tell(text);
    refresh();
    onClose();
  };
  const clip = submitted(({ out = '' }) =>
    start(async () => {
      const { path, frameCount, droppedActions, scriptFailure } = await beforeUndo(
        call('clip', { ...span, out, profile: usable }),
      );
      did(`the saving of ${path}`, { kind: 'delete', recording: path });
      const dropped = droppedActions
        ? ' Its action labels were left out, as the bot acts otherwise from a fresh start.'
        : '';
      finish(`Saved ${count(frameCount, 'frame')} as ${path}.${dropped}`);
      if (scriptFailure) complain(`The script fails on ${path}, so the gate would too.\n${scriptFailure}.`);
    }),
  );
  const send = submitted(({ name = '', format = '', overlays }) =>
    start(async () => {
      const { frames, warnings } = await call('export', {
        ...span,
        out: name + format,
        profile: usable,
        overlays: overlays !== undefined,
      });
      finish(`Exported ${count(frames, 'frame')} to ${name + format}.`);
      if (warnings.length > 0) complain([`Exported to ${name + format}.`, ...warnings].join('\n'));
    }),
  );
  const name = span.recording.split('/').at(-1);
  return (
    <Dialog title={`${formatTime(span.from, 1)} to ${formatTime(span.to, 1)}`} onClose={onClose}>
      <div className="form">
        <form className="form across" onSubmit={clip}>
          <label>
            A recording of its own, with its labels
            <input name="out" required defaultValue={freeName(`recordings/${name}-clip`, taken)} />
          </label>
          <button type="submit" className="primary" disabled={loading}>
            Save as a fixture
          </button>
        </form>
        <form className="form" onSubmit={send}>
          <div className="form across">
            <label>
              A file to show others
              <input name="name" required defaultValue={`exports/${name}-${span.from}`} />
            </label>
            <select name="format" aria-label="Format">
              {Object.entries(FORMATS).map(([ending, title]) => (
                <option key={title} value={ending}>
                  {title}
                </option>
              ))}
            </select>
            <button type="submit" disabled={loading}>
              Export
            </button>
          </div>
          <label className="check">
            <input name="overlays" type="checkbox" disabled={!usable} />
            Draw the bot's readings and clicks
          </label>
        </form>
        {loading && <Loading task="exportSpan">Writing</Loading>}
        <Problem text={error} />
      </div>
    </Dialog>
  );
}

/** Marks a span, and saves or exports it. With no marks it is the whole recording. */
export function SpanTools({ info: { path, times, durationMs } }: { info: Output<'recording'> }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const { inMs, outMs } = useLabelling();
  const frame = (): number => frameAt(times, usePlace.getState().ms);
  useKeys({
    i: () => useLabelling.setState({ inMs: times[frame()] }),
    o: () => useLabelling.setState({ outMs: times[frame() + 1] ?? durationMs + 1 }),
    ...((inMs ?? outMs) !== null && { escape: () => useLabelling.setState({ inMs: null, outMs: null }) }),
  });
  const isMarked = (inMs ?? outMs) !== null;
  const here = usePlace.getState().ms;
  const [from, to] = (isMarked ? [inMs ?? here, outMs ?? here + 1] : [0, durationMs + 1]).sort((a, b) => a - b);
  return (
    <>
      <button
        type="button"
        title="Mark a span with I and O, or drag on the timeline with Shift"
        onClick={() => setOpen(true)}
      >
        <Scissors /> {isMarked ? 'Save the span' : 'Export'}
      </button>
      {isOpen && <SpanDialog span={{ recording: path, from, to }} onClose={() => setOpen(false)} />}
    </>
  );
}
