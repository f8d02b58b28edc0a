import { Fish, Pause, Play, RefreshCw, RotateCcw, Square } from 'lucide-react';
import type { ReactElement } from 'react';
import { call } from '../model/api.ts';
import { formatBytes, formatTime, inWords } from '../model/format.ts';
import { send } from '../model/live.ts';
import { complain } from '../model/notice.ts';
import type { RunSnapshot } from '../model/types.ts';
import { Facts } from '../parts/controls.tsx';
import { MODES } from './mode.tsx';

const COMMAND_ICONS: Record<string, ReactElement> = {
  pause: <Pause />,
  resume: <Play />,
  cast: <Fish />,
  reset: <RotateCcw />,
  reload: <RefreshCw />,
};
const COMMAND_TITLES: Record<string, string> = { cast: 'Force a cast', reload: 'Reload the profile' };

function figuresOf({ elapsedMs, recorded, resources, bot }: RunSnapshot): [string, string | undefined][] {
  const time: [string, string] = ['Time', formatTime(elapsedMs, 0)];
  if (recorded) return [time, ['Frames', String(recorded.frameCount)], ['Size', formatBytes(recorded.bytes)]];
  if (!bot) return [];
  const usage = (of?: { cpuPercent: number; memoryMb: number } | null): string | undefined =>
    of ? `${of.cpuPercent}% · ${of.memoryMb} MB` : undefined;
  return [
    time,
    ['Frames/s', bot.framesPerSecond.toFixed(1)],
    ['Throttle', bot.slowdown > 1 ? `${bot.slowdown}× slower` : 'off'],
    ['CPU', resources && `${resources.hostPercent}%`],
    ['Bot', usage(resources?.bot)],
    ['Browser', usage(resources?.browser)],
  ];
}

export function RunBar({ run }: { run: RunSnapshot }): ReactElement {
  const { mode, phase, bot } = run;
  const { icon: Icon, title, meaning } = MODES[mode];
  const suffix = (bot?.view?.parts.length ?? 0) > 1 ? ' all' : '';
  return (
    <section className={`run-bar ${mode}`} aria-label="Run">
      <Icon />
      <div className="grow">
        <h2>{title}</h2>
        <p className="clip">{meaning}</p>
      </div>
      <Facts facts={figuresOf(run)} />
      {bot?.view?.commands?.map((name) => (
        <button key={name} type="button" disabled={phase !== 'running'} onClick={() => send({ name })}>
          {COMMAND_ICONS[name]} {COMMAND_TITLES[name] ?? inWords(name.replaceAll('-', ' '))}
          {suffix}
        </button>
      ))}
      <button type="button" disabled={phase === 'stopping'} onClick={() => call('stop', {}).catch(complain)}>
        <Square /> {phase === 'stopping' ? 'Stopping' : 'Stop'}
      </button>
    </section>
  );
}
