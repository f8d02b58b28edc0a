import { InputError } from '../../core/errors.ts';
import { holds, type Rect, type Size } from '../../core/geometry.ts';
import type { FontName } from '../fonts.ts';
import { type Action, ARENA_PAGE, type ArenaGame, type EventWindow, type Readings } from '../game.ts';
import { NOTHING_READABLE } from '../labels.ts';
import type { Scene, Studio } from '../scene.ts';
import { createSiegeScene } from './art/scene.ts';
import { type Battle, Battles, type Phase, type SiegeOptions } from './battles.ts';
import { BRIDGEHEAD, BUTTONS, CANVAS, type Screen, STAT_NAMES, STATS_PANEL, statBox } from './layout.ts';
import { FADE_MS, type View, viewOf } from './view.ts';

/** Short enough for a freeze and a crash, which last 7 s here, to be called. */
const DEADLINE_MS = 3000;
/** A watcher needs this much of play to know that a battle was on. */
const JOIN_LEAD_MS = 1000;
const MENU_GRACE_MS = 2000;

export interface SiegeRecord {
  battles: (Pick<Battle, 'number' | 'outcome' | 'stats'> & { startedMs: number; endedMs: number })[];
}

function relative({ x, y, width, height }: Rect): Rect {
  const share = (pixels: number, whole: number): number => Math.round((pixels / whole) * 1e4) / 1e4;
  return {
    x: share(x, CANVAS.width),
    y: share(y, CANVAS.height),
    width: share(width, CANVAS.width),
    height: share(height, CANVAS.height),
  };
}

const lastPhase = ({ phases }: Battle): Phase => phases[phases.length - 1];

/** A strategy game that plays itself, from menu to result screen, again and again. A button's click skips the wait. */
export class SiegeGame implements ArenaGame<SiegeRecord> {
  readonly title: string = 'Reelbot Arena: siege';
  readonly size: Size = CANVAS;
  readonly fonts: FontName[] = ['barlow', 'barlowBold', 'playfair'];
  readonly #battles: Battles;
  readonly #skips: { ms: number; byMs: number }[] = [];

  constructor(options: SiegeOptions = {}) {
    this.#battles = new Battles(options);
  }

  viewAt(ms: number): View {
    const scriptMs = this.#scriptMs(ms);
    return viewOf(this.#battles.until(scriptMs).at(-1) as Battle, scriptMs);
  }

  act(action: Action): void {
    if (action.type !== 'click')
      throw new InputError(action.type, 'this game has no such control', 'Start it with --endings F for a freeze.');
    const { phase, ageMs } = this.viewAt(action.ms);
    const button = (BUTTONS as Partial<Record<Screen, Rect>>)[phase.screen as Screen];
    if (button && holds(button, action)) this.#skips.push({ ms: action.ms, byMs: phase.toMs - phase.fromMs - ageMs });
  }

  readingsAt(ms: number): Readings {
    const { phase, shown } = this.viewAt(ms);
    return { screen: shown < 1 ? 'ignore' : (phase.screen ?? NOTHING_READABLE) };
  }

  changeTimes(_fromMs: number, toMs: number): number[] {
    const phases = this.#battles.until(this.#scriptMs(toMs)).flatMap((battle) => battle.phases);
    return phases.flatMap(({ fromMs }) => [this.#gameMs(fromMs), this.#gameMs(fromMs + FADE_MS)]);
  }

  eventWindows(fromMs: number, toMs: number): EventWindow[] {
    const windows = this.#battles.until(this.#scriptMs(toMs)).flatMap((battle) => {
      const { outcome, stats } = battle;
      const last = lastPhase(battle);
      const [from, to] = outcome === 'abandoned' ? [last.toMs, last.toMs + MENU_GRACE_MS] : [last.fromMs, last.toMs];
      const span = {
        fromMs: this.#gameMs(from),
        toMs: this.#gameMs(to),
        watchFromMs: this.#gameMs(last.fromMs - JOIN_LEAD_MS),
      };
      const shown = last.screen === outcome ? STAT_NAMES : [];
      return [
        { field: 'outcome', value: outcome, ...span },
        ...shown.map((name) => ({ field: `final.${name}`, value: String(stats[name]), ...span })),
      ];
    });
    return windows.filter((window) => window.fromMs < toMs && window.toMs > fromMs);
  }

  record(untilMs: number): SiegeRecord {
    const battles = this.#battles.until(this.#scriptMs(untilMs)).map((battle) => ({
      number: battle.number,
      outcome: battle.outcome,
      stats: battle.stats,
      startedMs: this.#gameMs(battle.phases[2].fromMs),
      endedMs: this.#gameMs(lastPhase(battle)[battle.outcome === 'abandoned' ? 'toMs' : 'fromMs']),
    }));
    return { battles: battles.filter(({ endedMs }) => endedMs <= untilMs) };
  }

  profile(): object {
    const fields = Object.fromEntries(STAT_NAMES.map((name, row) => [name, { region: relative(statBox(row)) }]));
    return {
      version: 2,
      bot: 'monitor',
      size: CANVAS,
      page: { ...ARENA_PAGE },
      stuckAfterMs: DEADLINE_MS,
      crashAfterMs: DEADLINE_MS,
      activityRegion: BRIDGEHEAD,
      stats: { panel: relative(STATS_PANEL), fields },
    };
  }

  createScene(studio: Studio): Scene {
    return createSiegeScene((ms) => this.viewAt(ms), this.#battles.seed, studio);
  }

  #scriptMs(gameMs: number): number {
    return this.#skips.reduce((sum, { ms, byMs }) => (ms <= gameMs ? sum + byMs : sum), gameMs);
  }

  /** A time that a click skipped over is the time of that click. */
  #gameMs(scriptMs: number): number {
    return this.#skips.reduce((time, { ms, byMs }) => (time > ms ? Math.max(ms, time - byMs) : time), scriptMs);
  }
}
