import { type Action, type ActionResult, isAction } from '../core/actions.ts';
import type { Observer, Step } from '../core/loop.ts';

/** A game that moves for a moment may refuse a few quick tries, and that is no trouble. */
const STREAK = { refusals: 3, ms: 1000 };
const MOST_STREAKS = 200;
const LATE = /after its expiry/;

/** What to do about a refusal, by the words of its reason. The first that fits is taken. */
const CURES: [RegExp, string][] = [
  [/another window/, "Move that window away, or bring the game's to the front"],
  [
    / covers /,
    'If the game takes its input there, name that element in page.inputLayer; if it is a pop-up, add it to popUps',
  ],
  [/dialog/, 'Close it, or add it to popUps'],
  [/focus|minimised/, "Bring the game's window to the front, and leave it there"],
  [/pointer/, 'Leave the mouse alone while the bot plays'],
  [/moving/, 'Name an element that holds still in page.canvas'],
  [/does not show|off the screen/, 'Make page.viewport or the window large enough for the whole game'],
  [/outside the game/, "Check the bot's coordinates against the profile's size"],
  [/were waiting/, 'Have the bot wait for each result before it acts again'],
];

export interface ActionTotals {
  /** Begun in the game. */
  sent: number;
  /** Sent, and carried out to the end. */
  landed: number;
  /** Blocked or expired, so that nothing was pressed. */
  refused: number;
  /** Not sent, as the run only watched or was paused. */
  watched: number;
}

export function describeTotals({ sent, landed, refused, watched }: ActionTotals): string {
  return `Actions: ${sent} sent, ${landed} landed, ${refused} refused${watched > 0 ? `, ${watched} only watched` : ''}`;
}

function troubleWith({ status, reason = '' }: ActionResult): string {
  if (status === 'expired')
    return 'they expire before they can be sent. Free the CPU, watch smaller regions, or give them a later expiresMs';
  const cure =
    CURES.find(([words]) => words.test(reason))?.[1] ?? 'Check that the game is open, and takes input by hand';
  return `${reason}. ${cure}`;
}

/** Counts what became of a run's actions, and raises an alert when they keep being refused. */
export class ActionCount implements Observer {
  readonly totals: ActionTotals = { sent: 0, landed: 0, refused: 0, watched: 0 };
  readonly #alert: (text: string) => void;
  /** Those that have no result yet. */
  readonly #open = new Map<number, Action>();
  readonly #streaks = new Map<string, { count: number; sinceMs: number; isTold: boolean }>();

  constructor(alert: (text: string) => void) {
    this.#alert = alert;
  }

  onStep({ input, effects }: Step): void {
    if (input.kind === 'actionResult') this.#take(input, input.ms);
    for (const action of effects.filter(isAction)) this.#open.set(action.id, action);
  }

  #take(result: ActionResult, ms: number): void {
    const { id, status, reason = '' } = result;
    const action = this.#open.get(id);
    this.#open.delete(id);
    // Casts that land must not hide reels that never do, so each kind and each purpose has a streak of its own too.
    const names = ['all', ...(action ? [action.kind, `${action.kind} ${action.label}`] : [])];
    if (status === 'watched') this.totals.watched++;
    else if (status === 'blocked' || status === 'expired') this.totals.refused++;
    else this.totals.sent++;
    if (status === 'done') {
      this.totals.landed++;
      for (const name of names) this.#streaks.delete(name);
    }
    // A stop, a pause or a reload drops what was waiting, which says nothing of the game.
    if (status === 'blocked' || (status === 'expired' && LATE.test(reason))) this.#noteRefusal(names, result, ms);
  }

  #noteRefusal(names: string[], result: ActionResult, ms: number): void {
    const streaks = names.map((name) => {
      const streak = this.#streaks.get(name) ?? { count: 0, sinceMs: ms, isTold: false };
      // The newest go last, as the oldest are forgotten.
      this.#streaks.delete(name);
      this.#streaks.set(name, streak);
      streak.count++;
      return streak;
    });
    for (const old of [...this.#streaks.keys()].slice(0, -MOST_STREAKS)) this.#streaks.delete(old);
    const isTold = streaks.some((streak) => streak.isTold);
    const isDue = streaks.some(({ count, sinceMs }) => count >= STREAK.refusals && ms - sinceMs >= STREAK.ms);
    if (isDue && !isTold) this.#alert(`Actions keep being refused, as ${troubleWith(result)}`);
    for (const streak of streaks) streak.isTold = isTold || isDue;
  }
}
