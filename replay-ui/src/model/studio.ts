import { create } from 'zustand';
import type { Input } from './api.ts';
import { call } from './api.ts';
import { type ComposedFrame, composeFrame } from './frame.ts';
import { usePlace } from './place.ts';
import { Query, queryOf } from './query.ts';
import { frameAt } from './search.ts';
import { useServerStatus } from './server-status.ts';
import type { Moment, Timeline } from './types.ts';

const FIRST_PAUSE_MS = 60;
const LONGEST_PAUSE_MS = 2000;
const FILES_CHECK_MS = 1000;

/** A frame, with what the bot made of that very frame. */
export interface ShownFrame extends ComposedFrame {
  frame: number;
  ms: number;
  moment: Moment | null;
}

async function loadShownFrame(
  { recording, frame, ms, analysis }: { recording: string; frame: number; ms: number; analysis?: string },
  signal: AbortSignal,
): Promise<ShownFrame> {
  const [composed, moment] = await Promise.all([
    call('frame', { recording, ms }, signal).then(composeFrame),
    analysis ? call('moment', { analysis, frame }, signal) : null,
  ]);
  return { ...composed, frame, ms, moment };
}

/** Shows the timeline as it grows. A long one is asked for less often, so that asking does not slow it. */
async function followAnalysis(
  subject: Input<'beginAnalysis'>,
  signal: AbortSignal,
  show: (sofar: Timeline & { id: string }) => void,
): Promise<Timeline & { id: string }> {
  const { id } = await call('beginAnalysis', subject, signal);
  for (let pauseMs = FIRST_PAUSE_MS; ; ) {
    const askedMs = performance.now();
    const timeline = { ...(await call('timeline', { analysis: id }, signal)), id };
    if (timeline.isWhole) return timeline;
    if (timeline.frameCount > 0) show(timeline);
    pauseMs = Math.min(
      LONGEST_PAUSE_MS,
      timeline.frameCount > 0 ? Math.max(1.4 * pauseMs, 6 * (performance.now() - askedMs)) : pauseMs,
    );
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}

export const workspace = queryOf('workspace');
export const recording = queryOf('recording');
export const profile = queryOf('profile');
export const analysis = new Query(followAnalysis);
export const labelSheet = queryOf('labels');
export const mistakes = queryOf('mistakes');
export const needs = queryOf('needs', 'finish');
export const footage = queryOf('footage', 'finish');
export const sources = queryOf('sources');
export const playSteps = queryOf('playSteps');
export const shownFrame = new Query(loadShownFrame, 'finish');

const useVersions = create(() => ({ files: 0, labels: 0 }));

/** Looks at the disk again, after something has changed there. */
export function refresh(): void {
  useVersions.setState(({ files }) => ({ files: files + 1 }));
}

export function refreshLabels(): void {
  useVersions.setState(({ labels }) => ({ labels: labels + 1 }));
}

function askForWhatIsInView(): void {
  const place = usePlace.getState();
  const { run } = useServerStatus.getState();
  const version = [useVersions.getState().files, run?.phase === 'ended' && run.id];
  const withLabels = [version, useVersions.getState().labels];
  workspace.ask({}, { version: withLabels });
  const path = place.recording;
  recording.ask(path ? { recording: path } : null, { version });
  labelSheet.ask(path ? { recording: path } : null, { version: withLabels });
  const info = recording.data;
  const profilePath = place.profile || info?.profile;
  profile.ask(info && profilePath ? { profile: profilePath } : null, { version });

  const runnable = info && profile.data && !profile.data.problem ? profile.data : null;
  analysis.ask(runnable && { recording: path, profile: runnable.path }, {
    version: [runnable?.stamp, info?.frameCount, runnable?.isOnDemand && labelSheet.data?.revision],
  });
  const { id, isWhole, frameCount = 0 } = analysis.data ?? {};
  mistakes.ask(id && isWhole ? { analysis: id } : null, { subject: path, version: labelSheet.data?.revision });
  const frame = info ? frameAt(info.times, place.ms) : 0;
  shownFrame.ask(
    info ? { recording: path, frame, ms: info.times[frame], analysis: frame < frameCount ? id : undefined } : null,
    { subject: path },
  );
  // On a long recording this is a second's work, which the first frame should not wait behind.
  const isOpening = !shownFrame.data && shownFrame.store.getState().loading;
  const isWorkedOn = profile.data && !isOpening && ['replay', 'label', 'calibrate', 'script'].includes(place.view);
  const subject = isWorkedOn ? { recording: path, profile: String(profile.data?.path) } : null;
  const asking = { version: [withLabels, profile.data?.stamp] };
  needs.ask(subject, asking);
  footage.ask(place.view === 'calibrate' || place.view === 'script' ? subject : null, asking);
  // These do not wait for the profile, which cannot be read while its module does not compile.
  const edited = place.view === 'script' && profilePath ? { profile: profilePath } : null;
  sources.ask(edited, { version });
  playSteps.ask(edited && sources.data?.length ? { ...edited, recording: path } : null, {
    version: [labelSheet.data?.revision, info?.frameCount],
  });
}

/** Files are also changed from the command line and in editors, with this page in plain sight. */
async function watchFiles(): Promise<void> {
  for (let last: string | null = null; ; await new Promise((resolve) => setTimeout(resolve, FILES_CHECK_MS))) {
    if (document.hidden || !workspace.data || useServerStatus.getState().lost) continue;
    const recordings = [...workspace.data.recordings.map(({ path }) => path), usePlace.getState().recording].filter(
      Boolean,
    );
    const now: string | null = await call('filesStamp', { recordings, profiles: workspace.data.profiles }).catch(
      () => last,
    );
    if (now !== last) refresh();
    last = now;
  }
}

export function keepStudioLoaded(): void {
  let due = false;
  const askSoon = (): void => {
    if (due) return;
    due = true;
    queueMicrotask(() => {
      due = false;
      askForWhatIsInView();
    });
  };
  for (const store of [
    usePlace,
    useServerStatus,
    useVersions,
    recording.store,
    profile.store,
    analysis.store,
    labelSheet.store,
    sources.store,
    shownFrame.store,
  ])
    store.subscribe(askSoon);
  addEventListener('focus', refresh);
  void watchFiles();
  askSoon();
}
