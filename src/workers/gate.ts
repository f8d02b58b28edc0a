import { TUNE_TASKS } from '../authoring/tune/trial-pool.ts';
import { serve } from '../files/worker.ts';
import { WORKER_TASKS } from '../gate/parallel.ts';
import { useKits } from '../host/kits.ts';
import { KITS } from '../kits/registry.ts';

useKits(KITS);
serve({ ...WORKER_TASKS, ...TUNE_TASKS });
