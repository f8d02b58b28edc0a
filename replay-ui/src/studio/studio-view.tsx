import { Film } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import { BoxEditor } from '../calibrate/box-editor.tsx';
import { CalibratePanel } from '../calibrate/calibrate-panel.tsx';
import { NewProfile } from '../calibrate/new-profile.tsx';
import { ActionDrawing } from '../label/action-drawing.tsx';
import { LabelPanel } from '../label/label-panel.tsx';
import { useFields } from '../model/fields.ts';
import { useKeys } from '../model/keys.ts';
import { go, usePlace } from '../model/place.ts';
import { pause } from '../model/playback.ts';
import { useAnswer } from '../model/query.ts';
import { clamp } from '../model/search.ts';
import { labelSheet, profile, recording } from '../model/studio.ts';
import { Empty, Loading, Pending, Problem } from '../parts/feedback.tsx';
import { ScriptMarks } from '../script/marks.tsx';
import { ScriptPanel, StepsAndCode } from '../script/script-panel.tsx';
import { Timeline } from '../timeline/timeline.tsx';
import { Transport } from '../timeline/transport.tsx';
import { FrameView } from './frame-view.tsx';
import { Inspector } from './inspector.tsx';
import { Needs } from './needs.tsx';
import { Overlays } from './overlays.tsx';
import { Pickers } from './pickers.tsx';

function SidePanel(): ReactElement {
  const view = usePlace((place) => place.view);
  const { data, error, loading } = useAnswer(profile);
  if (!data && (error || loading))
    return <div className="section">{error ? <Problem text={error} /> : <Loading>Opening the profile</Loading>}</div>;
  if (!data) return <NewProfile />;
  if (view === 'calibrate') return <CalibratePanel key={data.path} info={data} />;
  if (view === 'script') return <ScriptPanel key={data.path} info={data} />;
  return view === 'label' ? <LabelPanel info={data} /> : <Inspector info={data} />;
}

function useFieldKeys(): void {
  const fields = useFields();
  const field = usePlace((place) => place.field);
  const at = fields.findIndex(({ name }) => name === field);
  const choose = (index: number): void =>
    usePlace.setState({ field: fields[clamp(index, 0, fields.length - 1)]?.name ?? '' });
  useKeys({ arrowup: () => choose(at - 1), arrowdown: () => choose(at + 1) });
  const isSettled = ![useAnswer(recording), useAnswer(profile), useAnswer(labelSheet)].some(({ loading }) => loading);
  useEffect(() => {
    // Just after a move to another recording, the fields in hand are still the last one's.
    const isCurrent =
      isSettled && recording.data?.path === usePlace.getState().recording && !profile.store.getState().loading;
    if (isCurrent && at < 0 && fields.length > 0)
      choose(fields.findIndex(({ name, kind }) => kind === 'number' && name.includes('.')));
  });
}

/** Replay, Label, Calibrate and Script share the picture and the timeline, and differ in the panel beside them. */
export function StudioView(): ReactElement {
  const view = usePlace((place) => place.view);
  const path = usePlace((place) => place.recording);
  const { data, error } = useAnswer(recording);
  const info = useAnswer(profile).data;
  useFieldKeys();
  useEffect(() => pause, []);
  if (!path) {
    return (
      <Empty icon={Film} title="No recording is open">
        <button type="button" className="primary" onClick={() => go({ view: 'recordings' })}>
          Choose a recording
        </button>
      </Empty>
    );
  }
  if (!data)
    return (
      <Pending error={error} failure="The recording cannot be opened">
        Opening {path}
      </Pending>
    );
  const size = info?.size ?? data.size;
  return (
    <div className={`studio ${view}`} key={path}>
      <FrameView size={size} tools={<Pickers info={data} />}>
        {(scale) =>
          view === 'calibrate' && info ? (
            <BoxEditor info={info} scale={scale} />
          ) : view === 'script' ? (
            <ScriptMarks scale={scale} />
          ) : (
            <>
              {view === 'label' && <ActionDrawing size={size} scale={scale} />}
              <Overlays scale={scale} />
            </>
          )
        }
      </FrameView>
      <aside className="side" aria-label="Details">
        {info && <Needs info={info} />}
        <SidePanel />
      </aside>
      {view === 'script' && <StepsAndCode />}
      <section className="bottom" aria-label="Timeline">
        <Transport info={data} />
        <Timeline info={data} />
      </section>
    </div>
  );
}
