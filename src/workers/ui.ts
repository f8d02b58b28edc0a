import { constants, setPriority } from 'node:os';
import { haltable } from '../core/halt.ts';
import { useKits } from '../host/kits.ts';
import { KITS } from '../kits/registry.ts';
import { asHttpError } from '../server/http.ts';
import { loadPanels } from '../server/panels.ts';
import { TASKS } from '../server/tasks/index.ts';
import type { TaskName, WorkerMessage } from '../server/worker-process.ts';

function send(message: WorkerMessage): void {
  if (process.connected) process.send?.(message);
}

function lowerPriority(): void {
  try {
    setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It is already lower than that.
  }
}

useKits(KITS);
if (process.argv[2] === 'low') lowerPriority();
// A worker is often started ahead of its task.
void loadPanels();
// Ctrl-C reaches the whole process group, and the server says when its workers end.
for (const signal of ['SIGINT', 'SIGBREAK']) process.on(signal, () => {});
process.on('disconnect', () => process.exit());
process.on('message', async ({ id, name, input }: { id: number; name: TaskName; input: never }) => {
  let sentPercent = -1;
  const onProgress = (share: number): void => {
    const percent = Math.floor(Math.max(0, Math.min(1, share || 0)) * 100);
    if (percent !== sentPercent) send({ id, progress: percent / 100 });
    sentPercent = percent;
  };
  try {
    send({ id, value: await haltable(() => TASKS[name](input, onProgress)) });
  } catch (error) {
    const { status, message } = asHttpError(error);
    send({ id, status, message });
  }
});
