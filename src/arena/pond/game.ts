import type { Size } from '../../core/geometry.ts';
import type { FontName } from '../fonts.ts';
import type { Sound } from '../game.ts';
import { ARENA_PAGE, type ArenaGame, type EventWindow, type Readings } from '../game.ts';
import { NOTHING_READABLE } from '../labels.ts';
import type { Context, Scene, Studio } from '../scene.ts';
import { bobberPortrait } from './art/bobber.ts';
import { createPondScene } from './art/scene.ts';
import { POND_SIZE } from './cast.ts';
import { type PondRecord, PondRules, RETRIEVE_MS, ROD_KEY } from './rules.ts';
import { pondSounds } from './sounds.ts';

const BITE_WINDOW_MS = 500;
/** A watcher is given this long after the landing to find the bobber. */
const FINDING_MS = 1500;
const BOBBER_FILE = 'bobber.png';

/** The rules, with their picture, sound, labels and profile. */
export class PondGame extends PondRules implements ArenaGame<PondRecord> {
  readonly title: string = 'Reelbot Arena: the pond';
  readonly size: Size = POND_SIZE;
  readonly fonts: FontName[] = ['nunito'];
  readonly keys: string[] = [ROD_KEY];

  readingsAt(ms: number): Readings {
    const line = this.lineAt(ms);
    if (!line || ms >= line.endMs + RETRIEVE_MS) return { bobber: NOTHING_READABLE };
    const resting = ms >= line.landMs + FINDING_MS && ms < Math.min(line.bite.ms, line.endMs);
    return { bobber: resting ? 'yes' : 'ignore' };
  }

  changeTimes(_fromMs: number, toMs: number): number[] {
    return this.linesUntil(toMs).flatMap(({ castMs, landMs, bite, endMs }) => [
      castMs,
      landMs + FINDING_MS,
      bite.ms,
      endMs,
      endMs + RETRIEVE_MS,
    ]);
  }

  eventWindows(fromMs: number, toMs: number): EventWindow[] {
    return this.linesUntil(toMs)
      .filter(({ bite, endMs }) => bite.ms <= endMs && bite.ms < toMs && bite.ms + BITE_WINDOW_MS > fromMs)
      .map(({ bite }) => ({
        field: 'bite',
        value: 'yes',
        fromMs: bite.ms,
        toMs: bite.ms + BITE_WINDOW_MS,
        watchFromMs: bite.ms - FINDING_MS,
      }));
  }

  soundsStarting(fromMs: number, toMs: number): Sound[] {
    return pondSounds(this, fromMs, toMs);
  }

  profile(): object {
    return { version: 2, bot: 'fishing', size: this.size, page: ARENA_PAGE, bobber: BOBBER_FILE, cooldownSeconds: 1 };
  }

  profilePictures(studio: Studio): Record<string, Context> {
    return { [BOBBER_FILE]: bobberPortrait(studio, this.settings.bobberScale) };
  }

  createScene(studio: Studio): Scene {
    return createPondScene(this, studio);
  }
}
