// A pop-up can come between a script's last look and its press, and take the press. So a click is done only once the
// next pictures have shown whether one did.
import { ALERT, type Transition } from '../../core/bot.ts';
import type { Rect, Size } from '../../core/geometry.ts';
import { type ActivityGrid, cellChanges, cellsIn, changedShare, GRID_COLUMNS } from '../../vision/motion/activity.ts';
import { flood } from '../../vision/patches.ts';
import { changingWaits, type ScriptState, settling, type UnconfirmedAction, type Wait } from './state.ts';
import { describeWant, outcomeOf } from './wants.ts';

/** A pop-up that was fading in at the press can be recognised after this long. */
const FADING_MS = 300;
/** A picture shows the pop-up once it has come this share of the way from the clear picture to it. */
const LEAST_SHOWN = 0.08;
/** In levels. A backdrop that is only beginning to dim the game changes it by this little. */
const FAINT_CHANGE = 2;

/** With the pop-up out of the way, a target that a press makes go has gone by then. */
const GOING_MS = 1500;

export const isFadeOver = ({ endedMs }: UnconfirmedAction, ms: number): boolean => ms >= endedMs + FADING_MS;

function done(state: ScriptState, { wait }: UnconfirmedAction): ScriptState {
  return settling({ ...state, unconfirmed: null }, [outcomeOf(wait)]);
}

/** For a frame in which no pop-up was found. `wasSearched` says whether all of them were looked for. */
export function confirmIfClear(
  state: ScriptState,
  action: UnconfirmedAction,
  { grid, ms, wasSearched }: { grid: ActivityGrid; ms: number; wasSearched: boolean },
): ScriptState {
  if (changedShare(action.clear, grid) === 0 || (wasSearched && isFadeOver(action, ms))) return done(state, action);
  return { ...state, unconfirmed: { ...action, after: action.after ?? grid } };
}

function verdictOn(
  action: UnconfirmedAction,
  sign: Rect,
  now: ActivityGrid,
  size: Size,
): 'landed' | 'taken' | 'unsure' {
  const { clear, atPress, after, at } = action;
  const signCells = cellsIn(sign, size);
  const distanceOf = (grid: ActivityGrid): number => {
    const changes = cellChanges(grid, now);
    return signCells.reduce((sum, cell) => sum + changes[cell], 0);
  };
  const showsPopUp = (grid: ActivityGrid): boolean => distanceOf(grid) < (1 - LEAST_SHOWN) * distanceOf(clear);
  if (!showsPopUp(atPress)) return after === null || showsPopUp(after) ? 'unsure' : 'landed';
  const isChanged = cellChanges(clear, atPress).map((change) => Number(change >= FAINT_CHANGE));
  const [target] = cellsIn({ ...at, width: 1, height: 1 }, size);
  return flood(isChanged, GRID_COLUMNS, signCells).includes(target) ? 'taken' : 'unsure';
}

/** An action is sent again only if the pop-up was seen over its target before the press, or its target shows that it was lost. */
export function judgeByPopUp(
  state: ScriptState,
  action: UnconfirmedAction,
  popUp: { name: string; sign: Rect; grid: ActivityGrid },
  size: Size,
): Transition<ScriptState> {
  const verdict = verdictOn(action, popUp.sign, popUp.grid, size);
  const { want, id } = action.wait;
  const targetWillTell = want.kind === 'act' && want.goesAway && typeof want.targets[0] === 'string';
  if (verdict === 'taken' || (verdict === 'unsure' && targetWillTell)) {
    const again = (wait: Wait): Wait => ({
      ...wait,
      isRepeat: true,
      judgedAtMs: verdict === 'unsure' ? wait.waitedMs + GOING_MS : undefined,
    });
    return {
      state: { ...changingWaits(state, (wait) => (wait.id === id ? again(wait) : wait)), unconfirmed: null },
      effects: [],
    };
  }
  const value = `The pop-up ${popUp.name} came just as the script was to ${describeWant(action.wait.want)}, and may have taken the press. It was not sent again, so check the game`;
  return { state: done(state, action), effects: verdict === 'unsure' ? [{ kind: 'event', name: ALERT, value }] : [] };
}
