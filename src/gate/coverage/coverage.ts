// What of a bot no recording put to the test.
import { Session } from 'node:inspector/promises';
import { relative, sep } from 'node:path';
import { LINE_END, readText } from '../../files/text.ts';
import type { LoadedBot } from '../../host/profile.ts';
import { LocatorWatch, type WeakMatch } from './locator-watch.ts';

export interface Coverage {
  profile: string;
  /** How many lines of the bot's module hold code. */
  lines: number;
  /** Those on which something never ran. */
  unrunLines: { file: string; line: number; code: string }[];
  locators: number;
  unfoundLocators: string[];
  weakMatches: WeakMatch[];
}

/** Has V8 count what runs. It must be started before any bot is loaded. */
export class CoverageMeter {
  readonly #session = new Session();
  readonly #watches = new Map<LoadedBot, LocatorWatch>();

  static async start(): Promise<CoverageMeter> {
    const meter = new CoverageMeter();
    meter.#session.connect();
    await meter.#session.post('Profiler.enable');
    await meter.#session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
    return meter;
  }

  /** The same bot, with what it finds being noted. */
  watching(loaded: LoadedBot): LoadedBot {
    const watch = new LocatorWatch(loaded.bot);
    this.#watches.set(loaded, watch);
    return { ...loaded, bot: watch.bot };
  }

  /** Names the recording that is about to be replayed. */
  begin(recording: string): void {
    for (const watch of this.#watches.values()) watch.begin(recording);
  }

  /** A bundled bot is Reelbot's own code, and is left out. */
  async results(): Promise<Coverage[]> {
    const { result } = await this.#session.post('Profiler.takePreciseCoverage');
    return [...this.#watches].flatMap(([{ module, file }, watch]) => {
      if (!module) return [];
      const lines = module.linesRun(result);
      const unrunLines = lines
        .filter(({ hasRun }) => !hasRun)
        .map(({ path, line }) => ({
          file: relative(file.dir, path).replaceAll(sep, '/'),
          line,
          code: readText(path).split(LINE_END)[line - 1].trim(),
        }));
      return { profile: file.dir, lines: lines.length, unrunLines, ...watch.results() };
    });
  }

  close(): void {
    this.#session.disconnect();
  }
}
