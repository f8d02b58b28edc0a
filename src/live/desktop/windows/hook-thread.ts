import { packageFile } from '../../../core/package-file.ts';
import { Worker } from '../../../files/worker.ts';
import type { DesktopEvent } from '../desktop.ts';
import type { HookTasks } from './hook-tasks.ts';

/** Resolves once the hooks are set, with the way to end them. */
export type StartHooks = (onEvent: (event: DesktopEvent) => void) => Promise<() => void>;

/** The hooks have a thread to themselves, since the mouse would stutter whenever this one is busy. */
export const startHookThread: StartHooks = async (onEvent) => {
  const thread = Worker.thread<HookTasks>(packageFile('dist/live/desktop/windows/hook-tasks.js'));
  const end = (): void => void thread.end();
  await thread.run('start', undefined).catch((error) => {
    end();
    throw error;
  });
  const passOn = async (): Promise<never> => {
    for (;;) for (const event of await thread.run('take', undefined)) onEvent(event);
  };
  // It fails only when the thread ends.
  passOn().catch(() => {});
  return end;
};
