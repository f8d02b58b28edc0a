import { constants, setPriority } from 'node:os';
import { haltable } from '../core/halt.ts';
import { type OnProgress, serve } from '../files/worker.ts';
import { useKits } from '../host/kits.ts';
import { KITS } from '../kits/registry.ts';
import { loadPanels } from '../server/panels.ts';
import { TASKS } from '../server/tasks/index.ts';
import { useDataFolder } from '../server/workspace.ts';

function lowerPriority(): void {
  try {
    setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It is already lower than that.
  }
}

useKits(KITS);
useDataFolder(process.argv[3]);
if (process.argv[2] === 'low') lowerPriority();
// A worker is often started ahead of its task.
void loadPanels();
// Ctrl-C reaches the whole process group, and the server says when its workers end.
for (const signal of ['SIGINT', 'SIGBREAK']) process.on(signal, () => {});
serve(
  Object.fromEntries(
    Object.entries(TASKS).map(([name, task]) => [
      name,
      (input: never, onProgress: OnProgress) => haltable(() => task(input, onProgress)),
    ]),
  ),
);
