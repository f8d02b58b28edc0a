import workerpool from 'workerpool';
import { prepareJob, type RecordingReport, runJob } from '../gate/job.ts';
import type { Order } from '../gate/parallel.ts';
import { useKits } from '../host/kits.ts';
import { loadBot } from '../host/load-bot.ts';
import type { LoadedBot } from '../host/profile.ts';
import { KITS } from '../kits/registry.ts';
import { openRecording } from '../recording/recording.ts';

const PROGRESS_STEP = 0.02;
const bots = new Map<string, LoadedBot>();

async function replay({ recording, profile, options }: Order): Promise<RecordingReport> {
  let reported = 0;
  const onProgress = (_: string, share: number): void => {
    if (share < reported + PROGRESS_STEP) return;
    reported = share;
    workerpool.workerEmit(share);
  };
  const loaded = bots.get(profile) ?? (await loadBot(profile));
  bots.set(profile, loaded);
  return runJob(await prepareJob(openRecording(recording), loaded, options), { ...options, onProgress }, null);
}

useKits(KITS);
workerpool.worker({ replay });
