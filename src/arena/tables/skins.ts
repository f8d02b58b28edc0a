import { InputError } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';
import type { DigitStyle, NumberFormat } from '../numerals.ts';
import { LAYOUTS, type TableArrangement } from './layouts.ts';
import { THEMES, type Theme } from './themes.ts';

export type Box = keyof Theme['boxes'];

export interface Skin {
  name: string;
  theme: Theme;
  layout: TableArrangement;
  digits: DigitStyle;
  /** Each box's ink, from the top of a digit to its bottom. */
  inks: Record<Box, string[]>;
  /** The timer's ink at or below each number of seconds, lowest first. */
  urgentInks?: { seconds: number; ink: string[] }[];
  formats: { timer?: NumberFormat; count?: NumberFormat; scoreboard?: NumberFormat };
}

const PLAIN_INKS = { timer: ['#ff9d2e'], blue: ['#f2f7ff'], red: ['#fff3f2'], scoreboard: ['#ffdd45'] };
const LIT_INKS = { timer: ['#ff9420'], blue: ['#5cb8ff'], red: ['#ff6259'], scoreboard: ['#ffe14a'] };

function skin(name: string, parts: Pick<Skin, 'theme' | 'digits'> & Partial<Skin>): Skin {
  return { name, layout: LAYOUTS.regular, inks: PLAIN_INKS, formats: {}, ...parts };
}

/** The first is the default. A new skin is one more entry. */
const SKINS: Skin[] = [
  skin('classic', { theme: THEMES.emerald, digits: { font: 'barlowBold', heightPx: 24 } }),
  skin('flat', { theme: THEMES.flat, digits: { font: 'robotoMono', heightPx: 20 } }),
  skin('glass', {
    theme: THEMES.glass,
    digits: { font: 'nunito', heightPx: 23, shadow: { colour: '#000000b3', x: 0, y: 1, blur: 3 } },
    formats: { scoreboard: { separator: ',' } },
  }),
  skin('neon', {
    theme: THEMES.midnight,
    digits: { font: 'exoItalic', heightPx: 24 },
    inks: { ...LIT_INKS, timer: ['#5cf2a6'] },
    urgentInks: [
      { seconds: 5, ink: ['#ff4d6a'] },
      { seconds: 10, ink: ['#ffa52e'] },
    ],
    formats: { scoreboard: { signed: true } },
  }),
  skin('cartoon', {
    theme: THEMES.lagoon,
    digits: { font: 'lilita', heightPx: 25, outline: { colour: '#1d1208', widthPx: 2 } },
    inks: { ...PLAIN_INKS, timer: ['#ffb13d'] },
    formats: { scoreboard: { separator: ' ' } },
  }),
  skin('crowded', { theme: THEMES.emerald, digits: { font: 'nunitoBlack', heightPx: 22, spacingPx: -3.5 } }),
  skin('gold', {
    theme: THEMES.wine,
    digits: { font: 'robotoSlab', heightPx: 24, shadow: { colour: '#000000', x: 2, y: 2, blur: 2 } },
    inks: {
      timer: ['#ffe9b8', '#ffa030', '#c85a10'],
      blue: ['#ffffff', '#d5e3f7', '#8aa5cc'],
      red: ['#ffffff', '#f7dada', '#cc9494'],
      scoreboard: ['#fffbd6', '#ffd83d', '#b98a12'],
    },
    formats: { scoreboard: { prefix: '$', separator: ',' } },
  }),
  skin('arcade', {
    theme: THEMES.midnight,
    digits: { font: 'pixel', heightPx: 21 },
    inks: LIT_INKS,
    formats: { timer: { digits: 2 }, count: { digits: 2 }, scoreboard: { digits: 6 } },
  }),
  skin('segments', {
    theme: THEMES.slate,
    digits: { font: 'segments', heightPx: 28, align: 'right', unlitAlpha: 0.12 },
    inks: LIT_INKS,
  }),
  skin('paper', {
    theme: THEMES.paper,
    digits: { font: 'robotoSlab', heightPx: 19 },
    inks: { timer: ['#b34a00'], blue: ['#14357d'], red: ['#8c1420'], scoreboard: ['#33280a'] },
    formats: { timer: { clock: true }, scoreboard: { separator: ',', unit: ' pts' } },
  }),
  skin('drifting', {
    theme: THEMES.slate,
    digits: { font: 'barlow', heightPx: 15, subpixel: true },
    inks: LIT_INKS,
    formats: { timer: { unit: 's' }, count: { prefix: '×' } },
  }),
  skin('tiny', { theme: THEMES.emerald, layout: LAYOUTS.small, digits: { font: 'nunito', heightPx: 10 } }),
  skin('giant', { theme: THEMES.wine, layout: LAYOUTS.large, digits: { font: 'oswald', heightPx: 60 } }),
  skin('broadcast', {
    theme: THEMES.glass,
    digits: { font: 'chakraItalic', heightPx: 18, subpixel: true, outline: { colour: '#10141c', widthPx: 1 } },
    inks: { ...LIT_INKS, timer: ['#ffffff'] },
    urgentInks: [{ seconds: 6, ink: ['#ff5540'] }],
    formats: { timer: { digits: 2 }, scoreboard: { separator: ',' } },
  }),
  skin('ledger', {
    theme: THEMES.paper,
    digits: { font: 'bitter', heightPx: 14, align: 'right' },
    inks: { timer: ['#8a4a10'], blue: ['#2a4d99'], red: ['#a82a36'], scoreboard: ['#3d3520'] },
    formats: { count: { prefix: '#' }, scoreboard: { prefix: '€', separator: '.' } },
  }),
  skin('orbit', {
    theme: THEMES.midnight,
    digits: { font: 'orbitron', heightPx: 16, subpixel: true, shadow: { colour: '#38c8ff', x: 0, y: 0, blur: 4 } },
    inks: { ...LIT_INKS, timer: ['#d8f6ff'] },
    urgentInks: [{ seconds: 4, ink: ['#ffb02e'] }],
    formats: { count: { digits: 2 }, scoreboard: { signed: true, separator: ' ' } },
  }),
  skin('temple', {
    theme: THEMES.lagoon,
    digits: { font: 'cinzel', heightPx: 20, outline: { colour: '#24140a', widthPx: 1 } },
    inks: { ...PLAIN_INKS, timer: ['#fff4cf', '#e8a93a'], scoreboard: ['#fff4cf', '#e8c23a'] },
    formats: { timer: { clock: true }, scoreboard: { separator: ',', unit: ' g' } },
  }),
  skin('comic', {
    theme: THEMES.wine,
    digits: { font: 'bangers', heightPx: 23, outline: { colour: '#14060a', widthPx: 2 } },
    inks: { ...PLAIN_INKS, timer: ['#ffe36b', '#ff8a2e'] },
    formats: { scoreboard: { prefix: '$', separator: ',' } },
  }),
  skin('cockpit', {
    theme: THEMES.slate,
    digits: { font: 'rajdhani', heightPx: 18, subpixel: true },
    inks: { ...LIT_INKS, timer: ['#9dffd0'] },
    urgentInks: [{ seconds: 5, ink: ['#ff6a4d'] }],
    formats: { timer: { digits: 2 }, scoreboard: { separator: ' ' } },
  }),
];

export const SKIN_NAMES: string[] = SKINS.map(({ name }) => name);

export function chooseSkin(name: string | undefined, seed: number): Skin {
  if (name === undefined) return SKINS[0];
  const chosen = name === 'random' ? new Random(seed).pick(SKINS) : SKINS.find((other) => other.name === name);
  if (chosen) return chosen;
  throw new InputError(
    '--skin',
    `there is no skin called "${name}"`,
    `Give random, or one of: ${SKIN_NAMES.join(', ')}.`,
  );
}
