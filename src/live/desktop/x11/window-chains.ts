import type { Point, Rect } from '../../../core/geometry.ts';
import type { NamedWindow, WindowChain } from '../desktop.ts';
import type { Connection } from './connection.ts';

/** As the focus, these stand for no window, and for whichever the pointer is over. */
const [NONE, POINTER_ROOT] = [0, 1];
const VIEWABLE = 2;
/** Windows may name each other as their owners. */
const MOST_OWNERS = 8;
/** A window manager wraps a program's window in a frame or two of its own. */
export const DEEPEST_FRAME = 3;

interface Part extends NamedWindow {
  /** The window that it is a dialog or a menu of. */
  owner: number;
  /** A window manager marks the program's own window so. */
  isManaged: boolean;
  isMenu: boolean;
}

export async function titleOf(x: Connection, id: number): Promise<string> {
  const [name, oldName] = await Promise.all([x.property(id, '_NET_WM_NAME'), x.property(id, 'WM_NAME')]);
  return name.toString() || oldName.toString('latin1');
}

/** Null unless it is on show. */
export async function regionOf({ ask, root }: Connection, id: number): Promise<Rect | null> {
  try {
    if ((await ask('GetWindowAttributes', id)).mapState !== VIEWABLE) return null;
    const [{ width, height }, { destX: x, destY: y }] = await Promise.all([
      ask('GetGeometry', id),
      ask('TranslateCoordinates', id, root, 0, 0),
    ]);
    return { x, y, width, height };
  } catch {
    return null;
  }
}

/** Says whose a window is. X has one for each part of a program's window, and for each frame round it. */
export class WindowChains {
  readonly #x: Connection;
  #lastFocused: WindowChain = [];

  constructor(x: Connection) {
    this.#x = x;
  }

  async focused(): Promise<WindowChain> {
    const { focus } = await this.#x.ask('GetInputFocus');
    this.#lastFocused = focus === POINTER_ROOT ? await this.#underPointer() : await this.of(focus);
    return this.#lastFocused;
  }

  async at({ x, y }: Point): Promise<WindowChain> {
    const { ask, root } = this.#x;
    const childOf = async (id: number): Promise<number> =>
      (await ask('TranslateCoordinates', root, id, x, y).catch(() => null))?.child ?? NONE;
    let id = root;
    for (let child = await childOf(id); child !== NONE; child = await childOf(id)) id = child;
    return this.of(id);
  }

  async of(windowId: number, depth = 0): Promise<WindowChain> {
    const parts = await this.#withParents(windowId);
    const main =
      parts.find(({ isManaged }) => isManaged) ??
      parts.findLast(({ title, owner }) => title || owner) ??
      (parts.length > 0 ? await this.#dialogIn(parts[parts.length - 1].id) : undefined);
    const own = main ? [{ id: main.id, title: main.title }] : [];
    if (main?.owner && depth < MOST_OWNERS) return [...own, ...(await this.of(main.owner, depth + 1))];
    // A menu need not name its owner, and a window that closed as it was pressed no longer can.
    const [focused] = this.#lastFocused;
    const isOfFocused = focused && focused.id !== main?.id && this.#x.makerOf(focused.id) === this.#x.makerOf(windowId);
    return isOfFocused && (parts.at(-1)?.isMenu ?? true) ? [...own, ...this.#lastFocused] : own;
  }

  /** The window itself, or the frame round it. */
  async outermost(windowId: number): Promise<number> {
    const { parent } = await this.#x.ask('QueryTree', windowId);
    return parent === this.#x.root ? windowId : this.outermost(parent);
  }

  /** A dialog's frame counts as the dialog, since it has the button that closes it. */
  async #dialogIn(id: number, depth = 0): Promise<Part | undefined> {
    const { ask, property } = this.#x;
    if ((await property(id, 'WM_TRANSIENT_FOR')).length > 0) return (await this.#withParents(id))[0];
    const tree = depth < DEEPEST_FRAME ? await ask('QueryTree', id).catch(() => null) : null;
    const found = await Promise.all(tree?.children.map((child) => this.#dialogIn(child, depth + 1)) ?? []);
    return found.find((part) => part?.owner);
  }

  async #underPointer(): Promise<WindowChain> {
    const { rootX: x, rootY: y } = await this.#x.ask('QueryPointer', this.#x.root);
    return this.at({ x, y });
  }

  /** Empty once the window has gone. */
  async #withParents(id: number): Promise<Part[]> {
    const { ask, property, root } = this.#x;
    if (id === NONE || id === root) return [];
    const answers = await Promise.all([
      ask('QueryTree', id),
      ask('GetWindowAttributes', id),
      titleOf(this.#x, id),
      property(id, 'WM_TRANSIENT_FOR'),
      property(id, 'WM_STATE'),
    ]).catch(() => null);
    if (!answers) return [];
    const [{ parent }, { overrideRedirect }, title, owner, state] = answers;
    const part = {
      id,
      title,
      owner: owner.length >= 4 ? owner.readUInt32LE() : NONE,
      isManaged: state.length > 0,
      isMenu: Boolean(overrideRedirect),
    };
    return [part, ...(await this.#withParents(parent))];
  }
}
