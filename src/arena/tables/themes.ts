/** The colours of a room. Those that are given an alpha later are #rrggbb. */
export interface Theme {
  /** "still" has no motion, grain or gradient. "video" plays behind see-through tables. */
  background: 'drift' | 'still' | 'video';
  wall: [top: string, bottom: string];
  felt: [centre: string, edge: string];
  rail: string;
  trim: string;
  /** Lettering on the felt. */
  print: string;
  /** What lies behind each number, from top to bottom. */
  boxes: Record<'timer' | 'blue' | 'red' | 'scoreboard', string[]>;
}

const EMERALD: Theme = {
  background: 'drift',
  wall: ['#16233b', '#080c16'],
  felt: ['#17805f', '#0a4234'],
  rail: '#2b1a12',
  trim: '#d9b871',
  print: '#e9dcb4',
  boxes: { timer: ['#16120e'], blue: ['#123f8f'], red: ['#8f1a26'], scoreboard: ['#15130b'] },
};

export const THEMES = {
  emerald: EMERALD,
  flat: { ...EMERALD, background: 'still', wall: ['#101826', '#101826'], felt: ['#11614a', '#11614a'] },
  glass: {
    ...EMERALD,
    background: 'video',
    felt: ['#0c142640', '#0c142666'],
    rail: '#ffffff1a',
    trim: '#cfe6ff',
    print: '#f1f7ff',
    boxes: { timer: ['#00000073'], blue: ['#0b2f8573'], red: ['#7d0c1a73'], scoreboard: ['#00000073'] },
  },
  midnight: {
    ...EMERALD,
    wall: ['#1d1440', '#07061a'],
    felt: ['#2b3a86', '#131843'],
    rail: '#0b0c1e',
    trim: '#6fe3ff',
    print: '#c9dcff',
    boxes: { timer: ['#090a14'], blue: ['#081530'], red: ['#2a0912'], scoreboard: ['#090a14'] },
  },
  wine: {
    ...EMERALD,
    wall: ['#2c1420', '#0f070b'],
    felt: ['#6a2748', '#351024'],
    rail: '#1a0f0b',
    boxes: {
      timer: ['#3a2a1c', '#120c07'],
      blue: ['#2457b8', '#0d2458'],
      red: ['#b32636', '#560d16'],
      scoreboard: ['#3a2a1c', '#120c07'],
    },
  },
  lagoon: {
    ...EMERALD,
    wall: ['#0f3d52', '#061821'],
    felt: ['#1a9aa5', '#0b5a6b'],
    rail: '#6b4423',
    trim: '#ffe08a',
    print: '#f4fffb',
    boxes: {
      timer: ['#8a6238', '#5f3f20'],
      blue: ['#58a6f5', '#2d6fd1'],
      red: ['#f2736b', '#cc3b3b'],
      scoreboard: ['#8a6238', '#5f3f20'],
    },
  },
  paper: {
    ...EMERALD,
    wall: ['#3a342b', '#1c1914'],
    felt: ['#eadfc6', '#c9b995'],
    rail: '#54402a',
    trim: '#b08d4a',
    print: '#4b3a22',
    boxes: { timer: ['#fffaf0'], blue: ['#e2ecfb'], red: ['#fbe4e1'], scoreboard: ['#ffe783'] },
  },
  slate: {
    ...EMERALD,
    wall: ['#20262d', '#0c0f12'],
    felt: ['#3d4854', '#20272f'],
    rail: '#101317',
    trim: '#9fb0c2',
    print: '#d5dee8',
    boxes: { timer: ['#0d0b09'], blue: ['#080e18'], red: ['#160909'], scoreboard: ['#0e0d07'] },
  },
} satisfies Record<string, Theme>;
