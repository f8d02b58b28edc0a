import type { Size } from '../../core/geometry.ts';
import type { FontName } from '../fonts.ts';
import { type Action, ARENA_PAGE, type ArenaGame, type EventWindow, type Readings } from '../game.ts';
import { NOTHING_READABLE } from '../labels.ts';
import type { Scene } from '../scene.ts';
import { SIZE } from './layout.ts';
import { afterClick, firstProgress, goingTo, type Progress, type Setting } from './rules.ts';
import { createIdleScene } from './scene.ts';

export interface IdleOptions {
  seed?: number;
  /** How long a day lasts, in seconds. The first begins with the game. */
  day?: number;
  /** The mean time between offers, in seconds. 0 gives none. */
  offerEvery?: number;
}

export type IdleRecord = Pick<
  Progress,
  'screen' | 'gold' | 'gifts' | 'harvests' | 'gems' | 'taps' | 'bought' | 'offers' | 'mistakes'
>;

/** A town with a daily gift and a mill, a mine with a board and a bar, and a shop. Each load begins at its title. */
export class IdleGame implements ArenaGame<IdleRecord> {
  readonly title: string = 'Reelbot Arena: idle';
  readonly size: Size = SIZE;
  readonly fonts: FontName[] = ['nunito'];
  readonly notesArrivals: boolean = true;
  readonly setting: Setting;
  readonly #history: Progress[];

  constructor({ seed = 1, day = 86_400, offerEvery = 600 }: IdleOptions) {
    this.setting = { seed, dayMs: 1000 * day, popUpEveryMs: 1000 * offerEvery };
    this.#history = [firstProgress(this.setting)];
  }

  progressAt(ms: number): Progress {
    return this.#history.findLast((progress) => progress.ms <= ms) ?? this.#history[0];
  }

  act(action: Action): void {
    const progress = { ...this.#history[this.#history.length - 1], ms: action.ms };
    if (action.type === 'arrive') this.#history.push(goingTo(progress, 'title'));
    if (action.type === 'click') this.#history.push(afterClick(progress, action, this.setting));
  }

  readingsAt(ms: number): Readings {
    return { offer: ms >= this.progressAt(ms).offerMs ? 'yes' : NOTHING_READABLE };
  }

  changeTimes(): number[] {
    return this.#history.flatMap(({ ms, offerMs }) => [ms, offerMs]);
  }

  eventWindows(): EventWindow[] {
    return [];
  }

  record(untilMs: number): IdleRecord {
    const { screen, gold, gifts, harvests, gems, taps, bought, offers, mistakes } = this.progressAt(untilMs);
    return { screen, gold, gifts, harvests, gems, taps, bought, offers, mistakes };
  }

  profile(): object {
    return { version: 2, bot: './bot.ts', page: ARENA_PAGE, size: this.size };
  }

  createScene(): Scene {
    return createIdleScene((ms) => this.progressAt(ms), this.setting);
  }
}
