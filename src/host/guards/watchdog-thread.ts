import { Session } from 'node:inspector/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { workerData } from 'node:worker_threads';
import { BUSY, LIMIT_MS, WAITING, type WatchdogData } from './watchdog-protocol.ts';

const LOOK_MS = 200;

const { slots, hook } = workerData as WatchdogData;

/** The inspector is the one way to run code in a thread that never yields. It opens no port. */
async function interrupt(slot: number): Promise<void> {
  const session = new Session();
  const keepAlive = setInterval(() => {}, LOOK_MS);
  session.connectToMainThread();
  const expression = `globalThis[Symbol.for('${hook}')](${slot}, new Error().stack)`;
  const { result } = await session.post('Runtime.evaluate', { expression });
  if (result.value === true) await session.post('Runtime.terminateExecution');
  session.disconnect();
  clearInterval(keepAlive);
}

// Looks are counted, and not the time, so that a machine that has slept does not seem to have hung.
const watched = [BUSY, WAITING].map((slot) => ({ slot, call: 0, looks: 0 }));
for (;;) {
  await sleep(LOOK_MS);
  for (const seen of watched) {
    const call = Atomics.load(slots, seen.slot);
    Object.assign(seen, { call, looks: call !== 0 && call === seen.call ? seen.looks + 1 : 0 });
    if (seen.looks === 0 || seen.looks * LOOK_MS < Atomics.load(slots, LIMIT_MS)) continue;
    seen.looks = 0;
    await interrupt(seen.slot);
  }
}
