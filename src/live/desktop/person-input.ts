import type { Button } from '../../core/actions.ts';
import { contains, type Point, type Rect, type Size, sameRect } from '../../core/geometry.ts';
import { extendTrail, type HeardEvent, type TimedPoint } from '../input/heard-event.ts';
import { LEAST_DRAG_PX, UserInputReader } from '../input/user-input.ts';
import type { Signal } from '../stage.ts';
import { sleep } from '../time-limit.ts';
import type { Desktop, DesktopEvent } from './desktop.ts';
import type { GameView } from './game-view.ts';

const FOCUS_CHECK_MS = 100;
/** A click gives a window the focus within this many looks. */
const FOCUSING = { looks: 10, lookEveryMs: 30 };
/** The events' clock starts again every 49 days. */
const MOST_LATE_MS = 2000;

type EventOf<Type> = DesktopEvent & { type: Type };

/** `unseenDialog` is one of the game's that the picture does not show whole. */
type Focus = 'game' | 'unseenDialog' | 'elsewhere';

interface Press {
  event: EventOf<'buttonDown'>;
  /** Of the game, at that moment. */
  region: Rect;
  trail: TimedPoint[];
  heardMs: number;
  hadFocus: boolean;
}

export interface PersonInputOptions {
  desktop: Desktop;
  view: GameView;
  /** The size that points are reported at. */
  size: Size;
  /** Input to the game that lies outside its picture is then an alert. */
  isPlayed?: boolean;
}

const shareOf = ({ x, y }: Point, region: Rect): Point => ({
  x: (x - region.x) / region.width,
  y: (y - region.y) / region.height,
});

/** Of all that a person does on the desktop, passes on only what goes to the game while it has the focus. */
export class PersonInput {
  readonly #options: PersonInputOptions;
  readonly #reader = new UserInputReader();
  readonly #presses = new Map<Button, Press>();
  readonly #keysDown = new Map<number, { code: string; key: string }>();
  #signal: ((signal: Signal) => void) | undefined;
  #work: Promise<unknown> = Promise.resolve();
  #trail: TimedPoint[] = [];
  #lastPress = '';
  /** Of our clock, against that of the events, by the one that was heard soonest. */
  #clockAheadMs = Number.POSITIVE_INFINITY;
  /** Both as they last were, for a press that closes the game or leads out of it. */
  #focus: Focus = 'elsewhere';
  #region: Rect | null = null;

  constructor(options: PersonInputOptions) {
    this.#options = options;
  }

  listen(signal: (signal: Signal) => void): void {
    this.#signal = signal;
    void this.#watchFocus();
  }

  hear(event: DesktopEvent): void {
    const heardMs = performance.now();
    this.#clockAheadMs = Math.min(this.#clockAheadMs, heardMs - event.ms);
    if (this.#signal) this.#inTurn(() => this.#take(event, heardMs));
  }

  close(): void {
    this.#signal = undefined;
  }

  /** Asking after a window fails if it closes meanwhile. */
  #inTurn(work: () => unknown): void {
    this.#work = this.#work.then(work).catch(() => {});
  }

  async #watchFocus(): Promise<void> {
    while (this.#signal) {
      const focus = await this.#findFocus().catch((): Focus => 'elsewhere');
      this.#inTurn(() => this.#noteFocus(focus));
      await sleep(FOCUS_CHECK_MS);
    }
  }

  async #findFocus(): Promise<Focus> {
    const { desktop, view } = this.#options;
    const chain = await desktop.focused();
    if (!(await view.isGame(chain))) return 'elsewhere';
    return view.gameIn(chain) === chain[0] || (await view.shows(chain[0])) === 'all' ? 'game' : 'unseenDialog';
  }

  /** Returns whether the game has it. To the game, all keys come up as the focus leaves. */
  #noteFocus(focus: Focus): boolean {
    this.#focus = focus;
    if (focus !== 'elsewhere') return true;
    this.#trail = [];
    this.#keysDown.clear();
    for (const input of this.#reader.letGo(this.#options.size)) this.#signal?.(input);
    return false;
  }

  async #hasFocus(looks = 1): Promise<boolean> {
    if (this.#focus !== 'elsewhere' || this.#noteFocus(await this.#findFocus())) return true;
    return looks > 1 && sleep(FOCUSING.lookEveryMs).then(() => this.#hasFocus(looks - 1));
  }

  async #take(event: DesktopEvent, heardMs: number): Promise<void> {
    if (event.type === 'move') {
      if (this.#focus !== 'elsewhere') this.#trail = extendTrail(this.#trail, { ...event.at, ms: event.ms });
    } else if (event.type === 'buttonUp') await this.#release(event, heardMs);
    else if (event.type === 'keyUp') this.#releaseKey(event);
    else if (await this.#options.view.isGame(event.to)) {
      if (event.type === 'buttonDown') await this.#press(event, heardMs);
      else if (await this.#hasFocus()) await (event.type === 'wheel' ? this.#scroll(event) : this.#pressKey(event));
    }
  }

  /** Where the picture is, if it holds this input. */
  async #regionRound({ type, at }: EventOf<'buttonDown' | 'wheel'>): Promise<Rect | null> {
    const { view, isPlayed } = this.#options;
    this.#region = (await view.region()) ?? this.#region;
    if (this.#region && contains(this.#region, { ...at, width: 1, height: 1 })) return this.#region;
    const on = `a part of the game at ${at.x},${at.y} on the screen`;
    const text = `You ${type === 'wheel' ? 'scrolled' : 'clicked'} on ${on}, outside what is recorded. Record again with a window or a --screen that is large enough to hold it`;
    if (isPlayed) this.#signal?.({ kind: 'alert', text, ...(type !== 'wheel' && { missedClickOn: on }) });
    return null;
  }

  async #press(event: EventOf<'buttonDown'>, heardMs: number): Promise<void> {
    // A dialog's frame and the dialog itself may each be given the same press.
    const name = `${event.button} ${event.ms}`;
    if (name === this.#lastPress) return;
    this.#lastPress = name;
    const [region, hadFocus] = await Promise.all([this.#regionRound(event), this.#hasFocus()]);
    if (region) this.#presses.set(event.button, { event, region, trail: this.#trail, heardMs, hadFocus });
  }

  async #release({ button, at, ms }: EventOf<'buttonUp'>, heardMs: number): Promise<void> {
    const press = this.#presses.get(button);
    this.#presses.delete(button);
    // The game acts on the click that gives it the focus, so that one counts.
    if (!press || !(press.hadFocus || (await this.#hasFocus(FOCUSING.looks)))) return;
    this.#trail = [{ ...at, ms }];
    const { event, region } = press;
    // Many programs draw their own title bar and edges, and a drag that moves the window is no part of the play.
    const isDrag = Math.hypot(at.x - event.at.x, at.y - event.at.y) >= LEAST_DRAG_PX;
    if (isDrag && !sameRect(region, (await this.#options.view.region()) ?? region)) return;
    // The trail is counted back from when the click is journalled, which on a busy machine is late.
    const lateMs = Math.min(MOST_LATE_MS, performance.now() - this.#clockAheadMs - ms);
    const trail = press.trail.map((past) => ({ ...shareOf(past, region), ms: past.ms - lateMs }));
    const both = { type: 'button', button, modifiers: event.modifiers } as const;
    this.#pass({ ...both, down: true, at: shareOf(event.at, region), ms: event.ms, trail }, press.heardMs);
    this.#pass({ ...both, down: false, at: shareOf(at, region), ms }, heardMs);
  }

  async #scroll(event: EventOf<'wheel'>): Promise<void> {
    const { at, dx, dy, modifiers } = event;
    const region = await this.#regionRound(event);
    if (region) this.#pass({ type: 'wheel', at: shareOf(at, region), dx, dy, modifiers });
  }

  #pressKey({ keyId, code, key, modifiers, ms }: EventOf<'keyDown'>): void {
    // These stop the run.
    if (code === 'F12' && modifiers.includes('Control')) return;
    // No picture would show that such a dialog asks for a password.
    const field = this.#focus === 'unseenDialog' ? 'secret' : undefined;
    this.#keysDown.set(keyId, { code, key });
    this.#pass({ type: 'key', down: true, code, key, modifiers, ms, field });
  }

  #releaseKey({ keyId, modifiers, ms }: EventOf<'keyUp'>): void {
    const key = this.#keysDown.get(keyId);
    this.#keysDown.delete(keyId);
    if (key) this.#pass({ type: 'key', down: false, ...key, modifiers, ms });
  }

  #pass(event: HeardEvent, heardMs?: number): void {
    const input = this.#reader.read(event, this.#options.size, heardMs);
    if (input) this.#signal?.(input);
  }
}
