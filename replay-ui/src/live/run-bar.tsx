import { Pause, Play, RefreshCw, Square } from 'lucide-react';
import type { ReactElement } from 'react';
import type { KitPanels } from '../kits/kit.ts';
import { panelsOf } from '../kits/registry.ts';
import { call } from '../model/api.ts';
import { formatBytes, formatTime, inWords } from '../model/format.ts';
import { send } from '../model/live.ts';
import { complain } from '../model/notice.ts';
import { useServerStatus } from '../model/server-status.ts';
import type { RunSnapshot } from '../model/types.ts';
import { Facts } from '../parts/controls.tsx';
import { MODES, titleOf } from './mode.tsx';

const COMMANDS: KitPanels['commands'] = {
  pause: { icon: <Pause />, title: 'Pause' },
  resume: { icon: <Play />, title: 'Resume' },
  reload: { icon: <RefreshCw />, title: 'Reload the profile' },
};

/** Any bot that acts can be paused, whether or not it lists the command. */
function commandsOf({ mode, bot }: RunSnapshot): readonly string[] {
  const listed = bot?.view?.commands ?? [];
  if (!bot || mode !== 'acting' || listed.includes('pause')) return listed;
  return [...listed, bot.paused ? 'resume' : 'pause'];
}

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
  const { icon: Icon, meaning } = MODES[mode];
  const lost = useServerStatus((status) => status.lost);
  const doing = run.health.lost ? 'The game is lost.' : bot?.paused ? 'Paused: nothing is sent to the game.' : meaning;
  const looks = { ...COMMANDS, ...panelsOf(bot?.source).commands };
  const suffix = (bot?.view?.parts.length ?? 0) > 1 ? ' all' : '';
  return (
    <section className={`run-bar ${lost ? '' : mode}`} aria-label="Run">
      <Icon />
      <div className="grow">
        <h2>{lost ? 'Run unknown' : titleOf(run)}</h2>
        <p className="clip" title={doing}>
          {lost ? 'The server does not answer.' : doing}
        </p>
      </div>
      <Facts facts={figuresOf(run)} />
      {commandsOf(run).map((name) => (
        <button key={name} type="button" disabled={phase !== 'running'} onClick={() => send({ name })}>
          {looks[name]?.icon} {looks[name]?.title ?? inWords(name.replaceAll('-', ' '))}
          {suffix}
        </button>
      ))}
      <button type="button" disabled={phase === 'stopping'} onClick={() => call('stop', {}).catch(complain)}>
        <Square /> {phase === 'stopping' ? 'Stopping' : 'Stop'}
      </button>
    </section>
  );
}
