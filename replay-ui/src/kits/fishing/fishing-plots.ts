import type { Surface } from '../../timeline/paint.ts';
import type { FishingTrace } from './types.ts';

/** A longer gap between two samples is left blank: the bot was not looking. */
const LONGEST_GAP_MS = 400;
const PADDING = 6;
const LEAST_RANGE_DB = 30;

type Sample = [ms: number, ...values: number[]];

const xOf = ({ fromMs, toMs, width }: Surface, ms: number): number => ((ms - fromMs) / (toMs - fromMs)) * width;

function scaleOf({ height }: Surface, top: number, bottom: number): (value: number) => number {
  return (value) => PADDING + (height - 2 * PADDING) * Math.max(0, Math.min(1, (value - top) / (bottom - top)));
}

function drawLine(
  surface: Surface,
  samples: Sample[],
  y: (sample: Sample) => number,
  colour: string,
  dash: number[] = [],
): void {
  const { context } = surface;
  context.beginPath();
  for (const [at, sample] of samples.entries()) {
    const joined = at > 0 && sample[0] - samples[at - 1][0] <= LONGEST_GAP_MS;
    context[joined ? 'lineTo' : 'moveTo'](xOf(surface, sample[0]), y(sample));
  }
  Object.assign(context, { strokeStyle: surface.colour(colour), lineWidth: 1.5, lineJoin: 'round' });
  context.setLineDash(dash);
  context.stroke();
}

function write({ context, colour }: Surface, text: string, x: number, y: number): void {
  context.fillStyle = colour('muted');
  context.fillText(text, x, y);
}

function drawBites(surface: Surface, bites: FishingTrace['bites']): void {
  surface.context.fillStyle = surface.colour('lane-label');
  for (const [ms] of bites) surface.context.fillRect(xOf(surface, ms) - 1, 0, 2, surface.height);
}

/** Down on the plot is down in the game. */
export function paintFalls(surface: Surface, { falls, bites }: FishingTrace): void {
  const deepest = Math.ceil(1.6 * Math.max(4, ...falls.map(([, , neededPx]) => neededPx)));
  const y = scaleOf(surface, -deepest / 3, deepest);
  surface.context.fillStyle = surface.colour('line-strong');
  surface.context.fillRect(0, Math.round(y(0)), surface.width, 1);
  drawBites(surface, bites);
  drawLine(surface, falls, (sample) => y(sample[2]), 'lane-action', [4, 3]);
  drawLine(surface, falls, (sample) => y(sample[1]), 'lane-reading');
  for (const [ms] of bites) write(surface, 'bite', xOf(surface, ms) + 5, PADDING + 3);
  if (falls.length === 0)
    write(surface, 'This is drawn while a bobber is watched.', surface.width / 2 - 100, y(deepest / 2));
  write(surface, 'at rest', PADDING, y(0) - 8);
  write(surface, `${deepest} px down`, PADDING, y(deepest) - 3);
}

export function paintSounds(surface: Surface, { sounds, bites }: FishingTrace): void {
  if (!sounds?.length) return;
  const levels = sounds.map(([, decibels]) => decibels);
  const quietest = 10 * Math.floor(Math.min(...levels) / 10);
  const loudest = Math.max(quietest + LEAST_RANGE_DB, 10 * Math.ceil(Math.max(...levels) / 10));
  const y = scaleOf(surface, loudest, quietest);
  surface.context.fillStyle = surface.colour('accent-soft');
  for (const [at, [ms, , splash]] of sounds.entries()) {
    const [from, to] = [ms, sounds[at + 1]?.[0] ?? ms].map((time) => Math.round(xOf(surface, time)));
    if (splash > 0) surface.context.fillRect(from, 0, to - from, surface.height);
  }
  drawBites(surface, bites);
  drawLine(surface, sounds, (sample) => y(sample[1]), 'lane-event');
  write(surface, `${loudest} dB`, PADDING, y(loudest) + 3);
  write(surface, `${quietest} dB`, PADDING, y(quietest) - 3);
}
