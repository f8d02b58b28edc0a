import { create } from 'zustand';
import { useLabelling } from './labelling.ts';
import { tell } from './notice.ts';
import { usePlace } from './place.ts';
import { clamp, frameAt } from './search.ts';
import { analysis, mistakes, recording } from './studio.ts';
import type { MistakeSpan, Timeline, TimelineEntry } from './types.ts';

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

export const usePlayback = create(() => ({ playing: false, speed: 1, overlays: true }));

const times = (): number[] => recording.data?.times ?? [0];
const currentFrame = (): number => frameAt(times(), usePlace.getState().ms);

function showFrame(frame: number): void {
  usePlace.setState({ ms: times()[clamp(frame, 0, times().length - 1)] });
}

export function pause(): void {
  usePlayback.setState({ playing: false });
}

export function seek(ms: number): void {
  pause();
  showFrame(frameAt(times(), ms));
}

export function stepFrames(frames: number): void {
  pause();
  // Frames that were taken in the same millisecond count as one.
  showFrame(frames < 0 ? frameAt(times(), times()[currentFrame()] - 1) + frames + 1 : currentFrame() + frames);
}

export function changeSpeed(steps: number): void {
  usePlayback.setState(({ speed }) => ({ speed: SPEEDS[clamp(SPEEDS.indexOf(speed) + steps, 0, SPEEDS.length - 1)] }));
}

let animation = 0;

export function togglePlay(): void {
  if (usePlayback.getState().playing) {
    pause();
    return;
  }
  const endMs = times()[times().length - 1];
  let clockMs = usePlace.getState().ms >= endMs ? 0 : usePlace.getState().ms;
  let lastMs = performance.now();
  const advance = (): void => {
    if (!usePlayback.getState().playing) return;
    clockMs += (performance.now() - lastMs) * usePlayback.getState().speed;
    lastMs = performance.now();
    showFrame(frameAt(times(), clockMs));
    if (clockMs >= endMs) pause();
    animation = requestAnimationFrame(advance);
  };
  cancelAnimationFrame(animation);
  usePlayback.setState({ playing: true });
  advance();
}

/** The first frame that shows the effect of something at `ms`. */
function frameFrom(ms: number): number {
  const frame = frameAt(times(), ms);
  return times()[frame] < ms ? Math.min(frame + 1, times().length - 1) : frame;
}

export function seekFrom(ms: number): void {
  seek(times()[frameFrom(ms)]);
}

function jump<Stop extends { ms: number }>(stops: Stop[], direction: 1 | -1): Stop | undefined {
  const now = currentFrame();
  const stop =
    direction > 0 ? stops.find(({ ms }) => frameFrom(ms) > now) : stops.findLast(({ ms }) => frameFrom(ms) < now);
  if (stop) seekFrom(stop.ms);
  return stop;
}

export interface Problem {
  ms: number;
  lastMs: number;
  field?: string;
  text: string;
}

/** Disagreements with the labels and with a live run, in order of time. An alert is the bot at work, and no error. */
export function problemsOf(timeline: Timeline | undefined, found: MistakeSpan[] = []): Problem[] {
  const wrong = found.map(({ ms, lastMs, field, expected, seen, reason }) => {
    if (field === 'action.step') return { ms, lastMs, text: String(reason) };
    const text = `${field}: labelled ${expected ?? 'none'}, ${(reason === 'false alarm' ? `but it gave ${seen}` : reason) ?? (seen === null ? 'but unread' : `but read as ${seen}`)}`;
    return { ms, lastMs, field, text };
  });
  const verifyFailure = timeline?.verifyFailure &&
    !timeline.script?.newAction && { ...timeline.verifyFailure, lastMs: timeline.verifyFailure.ms };
  return [...wrong, ...(verifyFailure ? [verifyFailure] : [])].sort((a, b) => a.ms - b.ms);
}

let lastVisited = '';
const nameOf = ({ ms, text }: Problem): string => `${ms} ${text}`;

/** It takes errors one by one, also where several share a frame or lie on the one on show. */
export function jumpToProblem(direction: 1 | -1): void {
  const problems = problemsOf(analysis.data, mistakes.data);
  const ordered = direction > 0 ? problems : problems.toReversed();
  const ahead = (problem: Problem): number => direction * (times()[frameFrom(problem.ms)] - times()[currentFrame()]);
  const visitedAt = ordered.findIndex((one) => ahead(one) === 0 && nameOf(one) === lastVisited);
  const problem = visitedAt < 0 ? ordered.find((one) => ahead(one) >= 0) : ordered[visitedAt + 1];
  if (!problem) {
    tell(direction > 0 ? 'There is no later error.' : 'There is no earlier error.');
    return;
  }
  lastVisited = nameOf(problem);
  seekFrom(problem.ms);
  if (problem.field) usePlace.setState({ field: problem.field });
}

/** What really happened, and apart from it what the bot does now where that is something else. */
export function happeningsOf(timeline: Timeline | undefined): { real: TimelineEntry[]; again: TimelineEntry[] } {
  const { recorded, happenings = [], verifyFailure, script } = timeline ?? {};
  // What a script does after an action that the game never answered says nothing of it.
  const [fromMs, toMs] = [verifyFailure?.ms ?? 0, script?.newAction?.ms ?? Number.POSITIVE_INFINITY];
  const isBots = ({ kind, ms }: TimelineEntry): boolean =>
    ms >= fromMs && ms <= toMs && (kind === 'action' || kind === 'event');
  return { real: recorded?.happenings ?? happenings, again: verifyFailure ? happenings.filter(isBots) : [] };
}

/** To where the chosen field next changes, has an event, or has a label begin. */
export function jumpToChange(direction: 1 | -1): void {
  const { field } = usePlace.getState();
  const stops = [
    ...(analysis.data?.readings[field]?.changes ?? []).map(([ms]) => ({ ms })),
    ...Object.values(happeningsOf(analysis.data))
      .flat()
      .filter(({ name }) => name === field || !field),
    ...useLabelling.getState().labels.flatMap((label) => (label.field === field ? { ms: label.fromMs } : [])),
  ];
  jump(
    stops.sort((a, b) => a.ms - b.ms),
    direction,
  );
}
