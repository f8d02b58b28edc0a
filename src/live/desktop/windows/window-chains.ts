import { contains, type Point } from '../../../core/geometry.ts';
import type { WindowChain } from '../desktop.ts';
import type { Win32 } from './win32.ts';

const GA_ROOT = 2;
const GW_OWNER = 4;
const OBJID_MENU = -3;
const MENU_BAR_INFO_BYTES = 48;
const LONGEST_TITLE = 512;
const MOST_OWNERS = 8;

export function titleOf(win32: Win32, id: number): string {
  const text = Buffer.alloc(2 * LONGEST_TITLE);
  return text.toString('utf16le', 0, 2 * win32.GetWindowTextW(id, text, LONGEST_TITLE));
}

export function processOf(win32: Win32, id: number): number {
  const owner = new Uint32Array(1);
  win32.GetWindowThreadProcessId(id, owner);
  return owner[0];
}

export function chainOf(win32: Win32, windowId: number): WindowChain {
  const chain: WindowChain = [];
  for (let id = windowId; id && chain.length <= MOST_OWNERS; id = win32.GetWindow(id, GW_OWNER))
    chain.push({ id, title: titleOf(win32, id) });
  return chain;
}

export function focusedChain(win32: Win32): WindowChain {
  return chainOf(win32, win32.GetForegroundWindow());
}

function isOnFrame(win32: Win32, id: number, point: Point): boolean {
  const [client, corner, menu] = [new Int32Array(4), new Int32Array(2), new Int32Array(MENU_BAR_INFO_BYTES / 4)];
  menu[0] = MENU_BAR_INFO_BYTES;
  win32.GetClientRect(id, client);
  win32.ClientToScreen(id, corner);
  win32.GetMenuBarInfo(id, OBJID_MENU, 0, menu);
  return ![
    { x: corner[0], y: corner[1], width: client[2], height: client[3] },
    { x: menu[1], y: menu[2], width: menu[3] - menu[1], height: menu[4] - menu[2] },
  ].some((rect) => contains(rect, { ...point, width: 1, height: 1 }));
}

export function chainAt(win32: Win32, point: Point): WindowChain {
  const id = win32.GetAncestor(win32.WindowFromPoint(point), GA_ROOT);
  const chain = chainOf(win32, id);
  const threadOf = (window: number): number => win32.GetWindowThreadProcessId(window, new Uint32Array(1));
  // A menu has no title, and need not have an owner.
  const isMenu = chain.length === 1 && !chain[0].title && threadOf(id) === threadOf(win32.GetForegroundWindow());
  if (isMenu) return [...chain, ...focusedChain(win32)];
  // A dialog's frame counts as the dialog, since it has the button that closes it.
  return chain.length === 1 && isOnFrame(win32, id, point) ? [] : chain;
}
