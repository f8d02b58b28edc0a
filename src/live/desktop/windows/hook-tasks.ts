// Runs on the hooks' own thread.
import { serve } from '../../../files/worker.ts';
import type { DesktopEvent } from '../desktop.ts';
import { useRealPixels } from './camera.ts';
import { setHooks } from './hooks.ts';
import { loadWin32, type Win32 } from './win32.ts';

/** Input ends the wait at once. A request from the main thread does not. */
const WAIT_MS = 15;
const QS_ALLINPUT = 0x4ff;
const PM_REMOVE = 1;
const MESSAGE_BYTES = 48;

const events: DesktopEvent[] = [];
let wake = (): void => {};

function awaitMessages(win32: Win32, message = Buffer.alloc(MESSAGE_BYTES)): void {
  win32.MsgWaitForMultipleObjects(0, null, 0, WAIT_MS, QS_ALLINPUT);
  // The hooks are called from within this.
  win32.PeekMessageW(message, 0, 0, 0, PM_REMOVE);
  if (events.length > 0) wake();
  setImmediate(awaitMessages, win32, message);
}

const tasks = {
  async start(_: undefined): Promise<void> {
    const win32 = await loadWin32();
    useRealPixels(win32);
    setHooks(win32, (event) => events.push(event));
    awaitMessages(win32);
  },
  /** Waits until there are some. */
  async take(_: undefined): Promise<DesktopEvent[]> {
    if (events.length === 0) await new Promise<void>((resolve) => (wake = resolve));
    return events.splice(0);
  },
};

export type HookTasks = typeof tasks;

serve(tasks);
