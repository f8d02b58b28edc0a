// A live run on a virtual clock, with a wall clock, rests, taps and reloads, for scripts with tasks.
import { type Action, tapsOf } from '../../src/core/actions.ts';
import { type Input, type ScriptMemory, TASK_EVENTS } from '../../src/core/bot.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import type { Image } from '../../src/core/image.ts';
import { type Observer, runLoop, type World } from '../../src/core/loop.ts';
import type { LoadedBot } from '../../src/host/profile.ts';
import { ExactStorage } from '../../src/recording/frame-storage.ts';
import { Recorder } from '../../src/recording/recorder.ts';
import { RecordingFiles } from '../../src/recording/recording-files.ts';
import { type Box, paint } from './toy-game.ts';

const [AIM_MS, PRESS_MS, LOAD_MS] = [20, 80, 800];

export interface VirtualRun {
  show(ms: number): Box[] | Image;
  /** Each click, tap or other action, as it reaches the game. */
  act?(action: Action, ms: number, run: Controls): void;
  loaded?(ms: number): void;
  endMs: number;
  epochMs?: number;
  utcOffsetMinutes?: number;
  memory?: ScriptMemory;
  signals?: Input[];
  record?: string;
  observers?: Observer[];
}

export interface Controls {
  reload(atMs: number): void;
  kill(atMs: number): void;
}

export async function runVirtually({ bot, definition, profileHash }: LoadedBot, run: VirtualRun) {
  const { epochMs = Date.UTC(2026, 0, 5), utcOffsetMinutes = 0, memory = { values: {}, tasks: {} } } = run;
  let [ms, endMs, backMs, freeMs] = [0, run.endMs, 0, 0];
  let timers: [number, () => Input | undefined][] = [];
  let cutTaps: (() => void) | undefined;
  let last = { shown: undefined, frame: undefined };
  const at = (atMs: number, work: () => unknown) => {
    timers = [...timers, [Math.round(atMs), work]].sort((a, b) => a[0] - b[0]);
  };
  const controls: Controls = {
    reload: (atMs) =>
      at(atMs, () => {
        cutTaps?.();
        backMs = ms + LOAD_MS;
        run.loaded?.(ms);
        return { kind: 'page', event: 'reloaded' };
      }),
    kill: (atMs) => (endMs = Math.min(endMs, atMs)),
  };
  at(0, () => ({ kind: 'clock', epochMs, utcOffsetMinutes }));
  at(0, () => ({ kind: 'memory', memory }));
  for (const signal of run.signals ?? [])
    at(signal.ms, () => {
      if (signal.kind === 'command') cutTaps?.();
      return signal;
    });

  const send = (action: Action) => {
    const { times, everyMs } = tapsOf(action) ?? { times: 1, everyMs: 0 };
    const pressedMs = Math.max(ms, freeMs) + AIM_MS;
    let [tapped, isOver] = [0, false];
    const end = () => {
      if (isOver) return;
      [isOver, freeMs] = [true, ms + (everyMs ? 0 : PRESS_MS)];
      const how = tapped > 0 ? { status: 'done', pressedMs, ...(everyMs && { tapped }) } : { status: 'expired' };
      at(freeMs, () => ({ kind: 'actionResult', id: action.id, ...how }));
    };
    const press = () => {
      if (isOver || ms < backMs) return end();
      if (action.kind !== 'move') run.act?.(action, ms, controls);
      if (++tapped === times) end();
      else at(pressedMs + tapped * everyMs, press);
    };
    cutTaps?.();
    cutTaps = everyMs ? end : undefined;
    at(pressedMs, press);
  };
  const frame = () => {
    const shown = run.show(ms);
    const key = Array.isArray(shown) ? JSON.stringify(shown) : shown;
    if (key !== last.shown) last = { shown: key, frame: PatchFrame.of(Array.isArray(shown) ? paint(shown) : shown) };
    return last.frame;
  };
  const world: World = {
    next({ atMs }) {
      for (;;) {
        const frameMs = Math.max(ms, atMs, backMs);
        const isTimer = timers.length > 0 && timers[0][0] <= frameMs;
        ms = isTimer ? Math.max(ms, timers[0][0]) : frameMs;
        if (ms >= endMs) return null;
        const input = isTimer ? timers.shift()[1]() : { kind: 'frame', ageMs: 0, frame: frame() };
        if (input) return { ...input, ms };
      }
    },
    perform: (effect) => (effect.kind === 'stop' ? controls.kill(ms) : send(effect)),
  };

  const effects = [];
  const onStep = (step) => {
    for (const effect of step.effects) {
      effects.push({ ...effect, ms });
      if (effect.name === TASK_EVENTS.reload) controls.reload(ms + AIM_MS);
    }
  };
  const { name, stateVersion } = definition;
  const manifest = { id: 'virtual', source: 'live' as const, bot: { name, stateVersion, profileHash } };
  const files = run.record ? new RecordingFiles(run.record, manifest) : null;
  const observers = [
    ...(files ? [new Recorder(new ExactStorage(), [files])] : []),
    { onStep },
    ...(run.observers ?? []),
  ];
  const state = await runLoop(bot, { ...world, isRealTime: true }, { observers }).finally(() => files?.close());
  return {
    state,
    endMs,
    memory: bot.script?.memory(state),
    progress: bot.script?.progress(state),
    actions: effects.filter((effect) => 'id' in effect),
    events: (wanted: string) => effects.filter((effect) => effect.name === wanted),
    stop: effects.find(({ kind }) => kind === 'stop'),
  };
}
