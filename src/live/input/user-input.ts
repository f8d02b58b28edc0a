import type { Button, Modifier, Trail, UserInput } from '../../core/actions.ts';
import type { Point, Size } from '../../core/geometry.ts';
import { nameOfPress } from '../../core/keys.ts';
import type { HeardEvent } from './heard-event.ts';

/** A press is heard of a moment after it has been sent. */
const ECHO_WAIT_MS = 2000;
/** As a share of the game's size. */
const SAME_PLACE = 0.02;
/** A hand moves this far during a click. */
export const LEAST_DRAG_PX = 6;

type Press = HeardEvent & { type: 'button'; heardMs: number };

/** A button's name, a key's code or character, or `wheel`. */
interface Sent {
  name: string;
  at?: Point;
}

const isInside = ({ x, y }: Point): boolean => x >= 0 && y >= 0 && x <= 1 && y <= 1;
const modified = (modifiers: Modifier[]): { modifiers?: Modifier[] } => (modifiers.length > 0 ? { modifiers } : {});

const inPixels = ({ x, y }: Point, { width, height }: Size): Point => ({
  x: Math.round(x * width),
  y: Math.round(y * height),
});

function clickOrDrag(press: Press, release: Press, size: Size): UserInput {
  const [from, to, ms] = [inPixels(press.at, size), inPixels(release.at, size), Math.round(release.ms - press.ms)];
  const trail = press.trail?.map((past): Trail[number] => {
    const { x, y } = inPixels(past, size);
    return [Math.round(press.ms - past.ms), x, y];
  });
  const how = {
    ...(press.button !== 'left' && { button: press.button }),
    ...modified(press.modifiers),
    ...(press.on && { on: press.on }),
    ...(trail?.length && { trail }),
  };
  // A drag's start is counted back from when its end was heard of, which on a busy machine is late.
  const durationMs = Math.max(ms, Math.round(release.heardMs - press.heardMs));
  return Math.hypot(to.x - from.x, to.y - from.y) >= LEAST_DRAG_PX
    ? { kind: 'userDrag', from, to, durationMs, ...how }
    : { kind: 'userClick', ...from, holdMs: ms, ...how };
}

/** Tells a person's input from the bot's own, and joins its presses and releases into clicks and drags. */
export class UserInputReader {
  readonly #sent = new Set<Sent>();
  /** By code, the name that each key had when it went down, and when that was. */
  readonly #keysDown = new Map<string, { key: string; ms: number }>();
  readonly #presses = new Map<Button, Press>();

  /** Marks a press as the bot's, however late the game gets to it. */
  async own(sent: Sent, sending: Promise<unknown>): Promise<void> {
    this.#sent.add(sent);
    await sending.finally(() => setTimeout(() => this.#sent.delete(sent), ECHO_WAIT_MS).unref());
  }

  /** Points come out in pixels of `size`. Null for what is not a person's, or not yet whole. */
  read(event: HeardEvent, size: Size, heardMs: number = performance.now()): UserInput | null {
    if (event.type === 'key') return this.#readKey(event);
    if (event.type === 'wheel') {
      if (this.#isOwn('wheel') || !isInside(event.at)) return null;
      const [dx, dy] = [Math.round(event.dx), Math.round(event.dy)];
      return { kind: 'userScroll', ...inPixels(event.at, size), dx, dy, ...modified(event.modifiers) };
    }
    const press = this.#presses.get(event.button);
    this.#presses.delete(event.button);
    if (event.down && !this.#isOwn(event.button, event.at) && isInside(event.at))
      this.#presses.set(event.button, { ...event, heardMs });
    return event.down || !press ? null : clickOrDrag(press, { ...event, heardMs }, size);
  }

  /** Ends what is held, for when the game will never hear of its release. */
  letGo(size: Size): UserInput[] {
    const clicks = [...this.#presses.values()].map((press) => clickOrDrag(press, press, size));
    const keys = [...this.#keysDown.values()].map(({ key }): UserInput => ({ kind: 'userKey', key, down: false }));
    this.#presses.clear();
    this.#keysDown.clear();
    return [...clicks, ...keys];
  }

  #readKey({ code, key: typed, down, modifiers, ms, field }: HeardEvent & { type: 'key' }): UserInput | null {
    const place = code || typed;
    if (down && !this.#isOwn(place)) {
      const name = nameOfPress(code, typed, modifiers.includes('Shift'));
      if (name) this.#keysDown.set(place, { key: name, ms: this.#keysDown.get(place)?.ms ?? ms });
    } else if (down) return null;
    const press = this.#keysDown.get(place);
    if (!down) this.#keysDown.delete(place);
    if (!press) return null;
    return {
      kind: 'userKey',
      key: press.key,
      down,
      field,
      ...(!down && { heldMs: ms - press.ms }),
      ...modified(modifiers),
    };
  }

  #isOwn(name: string, at?: Point): boolean {
    const isNear = (place?: Point): boolean => !place || !at || Math.hypot(place.x - at.x, place.y - at.y) < SAME_PLACE;
    const sent = [...this.#sent].find((each) => each.name === name && isNear(each.at));
    return sent !== undefined && this.#sent.delete(sent);
  }
}
