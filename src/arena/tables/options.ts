import { InputError } from '../../core/errors.ts';
import { wholeWithin, within } from '../ranges.ts';
import { LAYOUTS, MOST_TABLES } from './layouts.ts';
import { chooseSkin, type Skin } from './skins.ts';

export interface TablesOptions {
  seed?: number;
  /** A skin's name, or "random" to choose by seed. */
  skin?: string;
  tables?: number;
  /** Where the countdown starts. A list is dealt out to the tables in turn. */
  roundSeconds?: number | number[];
  /** How long the timer rests at 0. Left out, each round takes 5 to 7 seconds. */
  dealingSeconds?: number;
  /** How far each table is ahead of the one before it at the start. */
  staggerSeconds?: number;
  /** Such as "BBPT", repeated. R resets the counts before the next round. A list is dealt out to the tables. */
  results?: string | string[];
  /** The chance that a round has a notice over its timer. */
  noticeRate?: number;
  /** The chance that the counts reset after a win. */
  resetRate?: number;
  startingScore?: number;
  /** The scoreboard jumps every few seconds, so that a recording without bets shows every digit. */
  wander?: boolean;
  scoring?: 'wins' | 'points';
  /** The chip must be clicked before a side. */
  chip?: boolean;
  /** The tables are strips, one above another. */
  wide?: boolean;
  /** A click on a side places the bet, with no confirm. */
  oneClick?: boolean;
  /** A lobby must be passed each time that the page is loaded. */
  lobby?: boolean;
  /** A pop-up asks whether the player is still there, this long after the last one. With 0 it never does. */
  askEverySeconds?: number;
}

export interface Settings extends Required<Omit<TablesOptions, 'skin' | 'dealingSeconds'>> {
  skin: Skin;
  roundSeconds: number[];
  dealingSeconds: number | null;
  results: string[];
}

const DEFAULT_ROUND_SECONDS = [15, 25, 15, 15, 25, 15];

function tidyScript(script: string): string {
  const letters = script.replace(/\s/g, '').toUpperCase();
  if (/^[BPTR]*$/.test(letters) && /[BPT]/.test(letters)) return letters;
  const nextStep = 'Use B (red wins), P (blue wins), T (tie) and R (the counts reset), such as BBPT.';
  throw new InputError('--results', `"${script}" is not a run of results`, nextStep);
}

export function settingsFor(options: TablesOptions): Settings {
  const { dealingSeconds, scoring = 'wins' } = options;
  if (scoring !== 'wins' && scoring !== 'points') {
    throw new InputError('--scoring', `"${scoring}" is no way of scoring`, 'Give wins or points.');
  }
  const seed = wholeWithin('--seed', options.seed ?? 1, 0, 2 ** 32 - 1);
  const lengths = [options.roundSeconds ?? []].flat().map((seconds) => wholeWithin('--round', seconds, 2, 599));
  const skin = chooseSkin(options.skin, seed);
  if (options.wide && skin.layout === LAYOUTS.large)
    throw new InputError('--wide', `the digits of ${skin.name} are too large for a strip`, 'Give another --skin.');
  return {
    seed,
    skin: options.wide ? { ...skin, layout: LAYOUTS.wide } : skin,
    tables: wholeWithin('--tables', options.tables ?? MOST_TABLES, 1, MOST_TABLES),
    roundSeconds: lengths.length > 0 ? lengths : DEFAULT_ROUND_SECONDS,
    dealingSeconds: dealingSeconds === undefined ? null : within('--dealing', dealingSeconds, 0.5, 600),
    staggerSeconds: within('--stagger', options.staggerSeconds ?? 2.3, 0, 600),
    results: [options.results ?? []].flat().map(tidyScript),
    noticeRate: within('--notice-rate', options.noticeRate ?? 0.15, 0, 1),
    resetRate: within('--reset-rate', options.resetRate ?? 0.03, 0, 1),
    startingScore: wholeWithin('--starting-score', options.startingScore ?? 1000, -99_999, 99_999),
    wander: options.wander ?? false,
    scoring,
    chip: options.chip ?? false,
    wide: options.wide ?? false,
    oneClick: options.oneClick ?? false,
    lobby: options.lobby ?? false,
    askEverySeconds: within('--ask-every', options.askEverySeconds ?? 0, 0, 86_400),
  };
}
