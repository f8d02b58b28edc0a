import { parentPort } from 'node:worker_threads';
import { InputError } from '../core/errors.ts';
import { type LoadedBot, loadBot } from '../host/load-bot.ts';
import { openRecording } from '../recording/recording.ts';
import { prepareJob, runJob } from './job.ts';
import type { Answer, Order } from './parallel.ts';

const PROGRESS_STEP = 0.02;
const bots = new Map<string, LoadedBot>();
const answer = (message: Answer): void => parentPort?.postMessage(message);

parentPort?.on('message', async ({ recording, profile, options }: Order) => {
  let reported = 0;
  const onProgress = (_: string, share: number): void => {
    if (share < reported + PROGRESS_STEP) return;
    reported = share;
    answer({ share });
  };
  try {
    const loaded = bots.get(profile) ?? (await loadBot(profile));
    bots.set(profile, loaded);
    answer({
      report: await runJob(prepareJob(openRecording(recording), loaded, options), { ...options, onProgress }, null),
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    answer({ inputError: error.message });
  }
});
