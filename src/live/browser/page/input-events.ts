import { BUTTONS, type Button } from '../../../core/actions.ts';
import type { Point } from '../../../core/geometry.ts';
import { MODIFIERS } from '../../../core/keys.ts';
import { extendTrail, type HeardEvent, type TimedPoint } from '../../input/heard-event.ts';

const MOST_QUEUED = 500;
const LEAST_LEGIBLE_PX = 8;
const SECRET_FIELD = /password|one-time-code|cc-/;
/** A wheel may count in lines or pages. */
const WHEEL_UNITS_PX = [1, 40, 800];
/** By the browser's number for a button. Its bit in `buttons` goes by the order of `BUTTONS`. */
const NUMBERED_BUTTONS: Button[] = ['left', 'middle', 'right'];

/** A game that draws its own login takes the keys through a field that is hidden, tiny or under the canvas. */
function showsItsText(field: EventTarget): boolean {
  if (!(field instanceof HTMLElement) || !field.matches(':read-write')) return false;
  const { x, y, width, height } = field.getBoundingClientRect();
  const { color, fontSize } = getComputedStyle(field);
  const top = (field.getRootNode() as Document).elementFromPoint(x + width / 2, y + height / 2);
  const isLegible =
    Math.min(width, height, Number.parseFloat(fontSize)) >= LEAST_LEGIBLE_PX && !/^rgba\(.*, 0\)$/.test(color);
  return isLegible && field.contains(top) && field.checkVisibility({ opacityProperty: true });
}

/** Notes the presses that reach a page, whoever made them. */
export class InputEvents {
  readonly #shareOf: (point: Point) => Point;
  readonly #layerAt: (point: Point) => string | undefined;
  /** A field stays one for secrets after "Show password" has made it plain. */
  readonly #secretFields = new WeakSet<Node>();
  #trail: TimedPoint[] = [];
  readonly #queued: HeardEvent[] = [];
  readonly #takers: ((events: HeardEvent[]) => void)[] = [];

  constructor(shareOf: (point: Point) => Point, layerAt: (point: Point) => string | undefined) {
    this.#layerAt = layerAt;
    this.#shareOf = shareOf;
    this.#listen('pointerdown', (event) => this.#noteButton(event, true));
    this.#listen('pointerup', (event) => this.#noteButton(event, false));
    // While one button is held, another's press or release comes as a move.
    this.#listen('pointermove', (event) => {
      const bit = BUTTONS.indexOf(NUMBERED_BUTTONS[event.button]);
      if (bit >= 0) this.#noteButton(event, (event.buttons & (1 << bit)) !== 0);
    });
    // The browser's own drag and drop swallows the pointer's release.
    this.#listen('dragend', (event) => this.#noteButton(event, false));
    this.#listen('pointermove', (event) => this.#noteMove(event));
    this.#listen('wheel', (event) => this.#noteWheel(event));
    this.#listen('keydown', (event) => this.#noteKey(event, true));
    this.#listen('keyup', (event) => this.#noteKey(event, false));
    this.#listen('focusin', (event) => this.#isSecret(event));
    new MutationObserver((changes) => {
      for (const { target, oldValue } of changes) if (oldValue === 'password') this.#secretFields.add(target);
    }).observe(document, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
  }

  /** Waits until there are some. Several may wait, and are served in turn. */
  take(): Promise<HeardEvent[]> {
    return new Promise((give) => {
      this.#takers.push(give);
      this.#serve();
    });
  }

  #serve(): void {
    if (this.#queued.length > 0) this.#takers.shift()?.(this.#queued.splice(0));
  }

  #listen<Type extends keyof WindowEventMap>(type: Type, note: (event: WindowEventMap[Type]) => void): void {
    addEventListener(type, (event) => event.isTrusted && note(event), { capture: true, passive: true });
  }

  #add(event: MouseEvent | KeyboardEvent, facts: WithoutModifiers<HeardEvent>): void {
    if (this.#queued.length >= MOST_QUEUED) return;
    this.#queued.push({ ...facts, modifiers: MODIFIERS.filter((name) => event.getModifierState(name)) });
    this.#serve();
  }

  #noteButton(event: MouseEvent, down: boolean): void {
    const button = NUMBERED_BUTTONS[event.button];
    const point = { x: event.clientX, y: event.clientY };
    const on = down ? this.#layerAt(point) : undefined;
    const trail = down ? this.#trail.map((past) => ({ ...this.#shareOf(past), ms: past.ms })) : undefined;
    this.#trail = [{ ...point, ms: event.timeStamp }];
    if (button)
      this.#add(event, { type: 'button', down, button, at: this.#shareOf(point), ms: event.timeStamp, on, trail });
  }

  #noteMove({ clientX: x, clientY: y, timeStamp: ms }: MouseEvent): void {
    this.#trail = extendTrail(this.#trail, { x, y, ms });
  }

  #noteWheel(event: WheelEvent): void {
    const unit = WHEEL_UNITS_PX[event.deltaMode];
    const at = this.#shareOf({ x: event.clientX, y: event.clientY });
    this.#add(event, { type: 'wheel', at, dx: event.deltaX * unit, dy: event.deltaY * unit });
  }

  #noteKey(event: KeyboardEvent, down: boolean): void {
    if (event.repeat) return;
    const field = this.#isSecret(event) ? 'secret' : showsItsText(event.composedPath()[0]) ? 'plain' : undefined;
    this.#add(event, { type: 'key', down, code: event.code, key: event.key, ms: event.timeStamp, field });
  }

  #isSecret(event: Event): boolean {
    const [field] = event.composedPath();
    if (!(field instanceof HTMLElement) || field === document.body) return false;
    const words = ['type', 'autocomplete', 'name', 'id'].map((name) => field.getAttribute(name)).join(' ');
    const masked = getComputedStyle(field).getPropertyValue('-webkit-text-security') !== 'none';
    if (masked || (field.matches('input') && SECRET_FIELD.test(words.toLowerCase()))) this.#secretFields.add(field);
    // What cannot have the focus itself hides the real field in a closed shadow tree.
    const hidesField = field.tabIndex < 0 && !field.hasAttribute('tabindex') && !field.isContentEditable;
    return hidesField || this.#secretFields.has(field);
  }
}

type WithoutModifiers<Event> = Event extends unknown ? Omit<Event, 'modifiers'> : never;
