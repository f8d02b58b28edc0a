import type { BotView } from '../../../api/index.ts';
import { KNOWN_SCREENS } from './screens.ts';
import type { MonitorState } from './state.ts';

function reasonOf({ pending, stats, game, spent }: MonitorState): string {
  if (pending) return `It waits for more frames of ${pending.screen ?? 'an unknown screen'} before believing it`;
  if (stats) return 'It waits for the stats to settle';
  if (game?.doubt) return 'Play shows again, which may be only the last game behind its result';
  if (game) return 'A game is under way';
  return spent ? 'This game has had its outcome' : 'It waits for a game to begin';
}

export function view(state: MonitorState): BotView {
  const { game, nowMs } = state;
  const phase = state.screen ?? 'unknown';
  const facts = {
    gamesEnded: state.gameCount,
    lastOutcome: state.lastOutcome,
    secondsInGame: game && Math.floor((nowMs - game.startedMs) / 1000),
    secondsStill: game && Math.floor(game.idleMs / 1000),
  };
  const phases = [...new Set([...KNOWN_SCREENS, 'unknown', phase])];
  return { parts: [{ name: 'monitor', phase, phases, reason: reasonOf(state), facts }], commands: ['reload'] };
}
