import { create } from 'zustand';
import { call } from './api.ts';
import { type ComposedFrame, composeFrame } from './frame.ts';
import { usePlace } from './place.ts';
import { Query, queryOf } from './query.ts';
import { frameAt } from './search.ts';
import { useServerStatus } from './server-status.ts';
import type { Moment } from './types.ts';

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

export const workspace = queryOf('workspace');
export const recording = queryOf('recording');
export const profile = queryOf('profile');
export const analysis = queryOf('analyse');
export const labelSheet = queryOf('labels');
export const mistakes = queryOf('mistakes');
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
    version: [runnable?.stamp, info?.frameCount],
  });
  const id = analysis.data?.id;
  mistakes.ask(id ? { analysis: id } : null, { subject: path, version: labelSheet.data?.revision });
  const frame = info ? frameAt(info.times, place.ms) : 0;
  shownFrame.ask(info ? { recording: path, frame, ms: info.times[frame], analysis: id } : null, { subject: path });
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
  ])
    store.subscribe(askSoon);
  // Files are also changed from the command line and in editors.
  addEventListener('focus', refresh);
  askSoon();
}
