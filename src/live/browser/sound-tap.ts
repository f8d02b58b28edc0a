import { readFileSync } from 'node:fs';
import type { BrowserContext, Frame, Page } from 'playwright-core';
import { z } from 'zod';
import { packageFile } from '../../core/package-file.ts';
import { BAND_COUNT, SILENCE_DB, SOUND_INTERVAL_MS } from '../../core/sound.ts';
import { withinTime } from '../time-limit.ts';

const FRAME_LIMIT_MS = 10_000;
const TAP_BUNDLE = packageFile('dist/live/browser/page/sound-tap.bundle.js');
/** Unique to the process, since a browser that we only attach to may keep an earlier run's. */
const BINDING = `reelbotSound${process.pid}`;
const LEVELS = z.array(z.int().min(SILENCE_DB).max(0)).length(BAND_COUNT);

/** Joins what the frames of a game play into one stream of band levels, about 20 a second. */
export class SoundTap {
  readonly #onSound: (levels: number[]) => void;
  readonly #tapped = new WeakSet<Page | BrowserContext>();
  readonly #latest = new Map<Frame, { at: number; levels: number[] }>();
  #sentAt = Number.NEGATIVE_INFINITY;

  constructor(onSound: (levels: number[]) => void) {
    this.#onSound = onSound;
  }

  /** Hears all that is played after the next load, and on a loaded page each sound that starts from now on. */
  async listenTo(scope: Page | BrowserContext): Promise<void> {
    if (this.#tapped.has(scope)) return;
    this.#tapped.add(scope);
    const script = (late: boolean): string => `(() => { ${readFileSync(TAP_BUNDLE, 'utf8')}
      pageScript.install((levels) => window.${BINDING}?.(levels).catch(() => {}), ${late}); })()`;
    await scope.exposeBinding(BINDING, ({ frame }, levels: unknown) => this.#take(frame, levels));
    await scope.addInitScript(script(false));
    // A frame that goes away meanwhile, or hangs, has nothing to play.
    const frames = 'frames' in scope ? scope.frames() : [];
    await Promise.allSettled(
      frames.map((frame) => withinTime(FRAME_LIMIT_MS, 'a frame', frame.evaluate(script(true)))),
    );
  }

  #take(frame: Frame, report: unknown): void {
    const { data: levels } = LEVELS.safeParse(report);
    if (!levels) return;
    const now = performance.now();
    this.#latest.set(frame, { at: now, levels });
    if (now - this.#sentAt < SOUND_INTERVAL_MS * 0.6) return;
    this.#sentAt = now;
    for (const [each, { at }] of this.#latest) if (now - at > 2 * SOUND_INTERVAL_MS) this.#latest.delete(each);
    const reports = [...this.#latest.values()];
    this.#onSound(levels.map((_, band) => Math.max(...reports.map((each) => each.levels[band]))));
  }
}
