import type { Size } from '../../core/geometry.ts';
import type { FontName } from '../fonts.ts';
import { type Action, ARENA_PAGE, type ArenaGame, type EventWindow, type Readings } from '../game.ts';
import { NOTHING_READABLE } from '../labels.ts';
import type { Context, Scene, Studio } from '../scene.ts';
import { layoutFor, type Screen, SIZE } from './layout.ts';
import { popUpAfter } from './pop-ups.ts';
import { after, type Progress, type Setting } from './rules.ts';
import { chestPicture, createErrandsScene } from './scene.ts';
import { NO_UPDATE, UPDATES, type Update } from './updates.ts';

const POP_UP_EVERY_SECONDS = 6;

export interface ErrandsOptions {
  seed?: number;
  /** The mean time between pop-ups, in seconds. 0 gives none. */
  popUpEvery?: number;
  /** One of `UPDATES`, counted from 1. */
  update?: number;
}

export interface ErrandsRecord extends Pick<Progress, 'name' | 'mistakes' | 'swallowed'> {
  screen: Screen;
  finished: boolean;
  gold: number;
  popUpsClosed: number;
}

/** Start, type a name, drag the chest to the cart, pick the lantern from a list and collect, while offers pop up. */
export class ErrandsGame implements ArenaGame<ErrandsRecord> {
  readonly title: string = 'Reelbot Arena: errands';
  readonly size: Size = SIZE;
  readonly fonts: FontName[] = ['nunito', 'lilita'];
  readonly takesGestures: boolean = true;
  readonly setting: Setting;
  readonly #update: Update;
  readonly #history: Progress[];

  constructor({ seed = 1, popUpEvery = POP_UP_EVERY_SECONDS, update = 0 }: ErrandsOptions) {
    this.#update = UPDATES[update - 1] ?? NO_UPDATE;
    const nextPopUp: Setting['nextPopUp'] = (index, closedMs) =>
      popUpAfter(seed, index, closedMs, Math.round(1000 * popUpEvery));
    this.setting = { layout: layoutFor(seed, this.#update), nextPopUp };
    const hands = { pressedOn: null, carriedTo: null, mistakes: [], swallowed: 0 };
    const shownMs = this.setting.layout.loadingMs.title;
    this.#history = [{ ms: 0, screen: 'title', shownMs, name: '', scrolled: 0, popUp: nextPopUp(0, 0), ...hands }];
  }

  progressAt(ms: number): Progress {
    return this.#history.findLast((progress) => progress.ms <= ms) ?? this.#history[0];
  }

  act(action: Action): void {
    const last = this.#history[this.#history.length - 1];
    const next = after(last, action, this.setting);
    if (next !== last) this.#history.push(next);
  }

  readingsAt(ms: number): Readings {
    const { screen, shownMs, popUp } = this.progressAt(ms);
    const isUp = ms >= popUp.fromMs;
    const gold = screen === 'reward' && ms >= shownMs ? String(this.setting.layout.gold) : NOTHING_READABLE;
    return { offer: isUp ? 'yes' : NOTHING_READABLE, gold: isUp ? 'ignore' : gold };
  }

  changeTimes(): number[] {
    return this.#history.flatMap(({ ms, shownMs, popUp }) => [ms, shownMs, popUp.fromMs]);
  }

  eventWindows(): EventWindow[] {
    return [];
  }

  record(untilMs: number): ErrandsRecord {
    const { screen, name, mistakes, swallowed, popUp } = this.progressAt(untilMs);
    const { gold } = this.setting.layout;
    return { screen, finished: screen === 'done', name, gold, mistakes, swallowed, popUpsClosed: popUp.index };
  }

  profile(): object {
    return { version: 2, bot: './bot.ts', page: ARENA_PAGE, size: this.size };
  }

  profilePictures(studio: Studio): Record<string, Context> {
    return { 'chest.png': chestPicture(studio) };
  }

  createScene(studio: Studio): Scene {
    return createErrandsScene(this.setting.layout, this.#update, (ms) => this.progressAt(ms), studio);
  }
}
