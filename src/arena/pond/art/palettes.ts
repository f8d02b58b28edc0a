import type { Weather } from '../options.ts';

export interface Palette {
  sky: string[];
  sun: { x: number; y: number; colour: string } | null;
  cloud: string;
  hills: [far: string, near: string];
  water: string[];
  ripple: string;
  /** What the light leaves of red, green and blue. */
  light: [number, number, number];
}

export const PALETTES: Record<Weather, Palette> = {
  day: {
    sky: ['#58a8ea', '#a5d6f5', '#e3f4f6'],
    sun: { x: 610, y: 48, colour: '#fff6cf' },
    cloud: '#ffffff',
    hills: ['#8fb6cf', '#5e9a86'],
    water: ['#7cc0d4', '#3b8fb0', '#256a8e', '#17496b'],
    ripple: '#d9f3ff',
    light: [1, 1, 1],
  },
  dusk: {
    sky: ['#2d2b5e', '#a4527d', '#ffb066'],
    sun: { x: 400, y: 92, colour: '#ffe0a0' },
    cloud: '#f09a8c',
    hills: ['#7c4c7c', '#47345e'],
    water: ['#d98a6c', '#77486f', '#3a3160', '#1c1d40'],
    ripple: '#ffc596',
    light: [0.68, 0.5, 0.52],
  },
  rain: {
    sky: ['#46525f', '#6f7e8a', '#a2aeb3'],
    sun: null,
    cloud: '#3f4a56',
    hills: ['#798a94', '#4f6a69'],
    water: ['#7f949b', '#536f79', '#39525e', '#253843'],
    ripple: '#c4d5dc',
    light: [0.62, 0.68, 0.73],
  },
};

/** A #rrggbb colour as it looks in the palette's light. */
export function lit({ light }: Palette, colour: string): string {
  const channels = light.map((share, at) =>
    Math.round(share * Number.parseInt(colour.slice(1 + 2 * at, 3 + 2 * at), 16)),
  );
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}
