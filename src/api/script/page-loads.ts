// What becomes of a task when the page is loaded afresh under it.
import type { PageEvent, Transition } from '../../core/bot.ts';
import { type ScreenMap, screenIn } from './screens.ts';
import { forgetting } from './sightings.ts';
import { quietly, type ScriptState } from './state.ts';
import { taskCutShort } from './tasks.ts';

/** A load this soon after an action may be a link or a form of the game's. */
const OWN_LOAD_MS = 5000;
/** A page that has shown no known screen by then may be a title that is slow to load, or lies under a pop-up. */
const LANDING_MS = 10_000;

export function onPageEvent(before: ScriptState, screens: ScreenMap, event: PageEvent): Transition<ScriptState> {
  if (event === 'ready' || event === 'moved') return quietly(before);
  const state = { ...before, screen: null };
  const running = state.agenda?.running;
  if (!running) return quietly(state);
  const mayBeOwn = event === 'reloaded' && running.actedMs !== null && state.ms - running.actedMs < OWN_LOAD_MS;
  if (!mayBeOwn) return taskCutShort(state, `the page ${event}`);
  return {
    state: { ...forgetting(state), landing: screens.titles.length > 0 ? { sinceMs: null } : null },
    effects: [],
  };
}

/** For a frame that was taken at `ms`, while the task is held. */
export function onLanding(state: ScriptState, screens: ScreenMap, ms: number): Transition<ScriptState> {
  const [screen, sinceMs] = [screenIn(state, screens, ms), state.landing?.sinceMs ?? ms];
  if (screen !== null && screens.titles.includes(screen)) return taskCutShort(state, `the page reloaded to ${screen}`);
  if (screen === null && ms - sinceMs >= LANDING_MS) return taskCutShort(state, 'the page loaded no known screen');
  return quietly({ ...state, screen, landing: screen === null ? { sinceMs } : null });
}
