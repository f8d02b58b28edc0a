import { cpus } from 'node:os';
import pidusage from 'pidusage';

const SAMPLE_MS = 1000;
const RESTING_SAMPLE_MS = 10_000;
/** Listing the browser's processes costs far more than reading the host's counters. */
const SAMPLES_PER_BROWSER_LOOK = 5;

export interface Usage {
  /** 100 is one core. */
  cpuPercent: number;
  memoryMb: number;
}

export interface Resources {
  /** 100 is every core. */
  hostPercent: number;
  bot: Usage;
  browser: Usage | null;
}

function hostTimes(): { busy: number; total: number } {
  const times = cpus().map(({ times: { user, nice, sys, irq, idle } }) => ({ busy: user + nice + sys + irq, idle }));
  const busy = times.reduce((sum, core) => sum + core.busy, 0);
  return { busy, total: times.reduce((sum, core) => sum + core.idle, busy) };
}

async function usageOf(processIds: number[]): Promise<Usage | null> {
  const stats = Object.values(await pidusage(processIds)).filter(Boolean);
  const sum = (key: 'cpu' | 'memory'): number => stats.reduce((total, each) => total + each[key], 0);
  return stats.length > 0 ? { cpuPercent: Math.round(sum('cpu')), memoryMb: Math.round(sum('memory') / 1e6) } : null;
}

/** Reports CPU and memory once a second, and seldom while the bot rests. Returns the function that ends it. */
export function watchResources(
  browserProcesses: () => Promise<number[]>,
  report: (now: Resources) => void,
  isResting: () => boolean,
): () => void {
  let before = { host: hostTimes(), own: process.cpuUsage(), at: performance.now() };
  let browser: Usage | null = null;
  let sampleCount = 0;
  const timer = setInterval(() => {
    if (isResting() && performance.now() - before.at < RESTING_SAMPLE_MS) return;
    const now = { host: hostTimes(), own: process.cpuUsage(), at: performance.now() };
    const hostPercent =
      Math.round((100 * (now.host.busy - before.host.busy)) / (now.host.total - before.host.total)) || 0;
    const ownMs = (now.own.user + now.own.system - before.own.user - before.own.system) / 1000;
    const bot = {
      cpuPercent: Math.round((100 * ownMs) / (now.at - before.at)),
      memoryMb: Math.round(process.memoryUsage.rss() / 1e6),
    };
    before = now;
    report({ hostPercent, bot, browser });
    if (sampleCount++ % SAMPLES_PER_BROWSER_LOOK > 0) return;
    // A browser that is restarting, or on another machine, has no figures to give.
    browserProcesses()
      .then(usageOf)
      .catch(() => null)
      .then((usage) => (browser = usage));
  }, SAMPLE_MS);
  return () => {
    clearInterval(timer);
    pidusage.clear();
  };
}
