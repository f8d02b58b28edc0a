import { centreOf, growRect, type Rect } from '../../../core/geometry.ts';
import { downwards, drawText, fillBox, fillDisc, strokeBox } from '../../draw.ts';
import type { Context } from '../../scene.ts';
import type { Side } from '../record.ts';
import type { Notice } from '../rounds.ts';
import { STAKE } from '../table.ts';
import { drawChip } from './chips.ts';

const FACES = {
  blue: ['#3d86f5', '#1b4cb0'],
  red: ['#ea4b52', '#a81c2a'],
  confirm: ['#4ade80', '#16a34a'],
  cancel: ['#f3f0e8', '#bfb9ab'],
};
const MARKS = {
  confirm: {
    colour: '#ffffff',
    strokes: [
      [
        [-12, 1],
        [-4, 9],
        [12, -9],
      ],
    ],
  },
  cancel: {
    colour: '#b3261e',
    strokes: [
      [
        [-9, -9],
        [9, 9],
      ],
      [
        [9, -9],
        [-9, 9],
      ],
    ],
  },
};
const HIGHLIGHT = '#ffe9a3';
const NARROWEST_NOTICE_PX = 44;
const NOTICE_TEXTS = ['New dealer', 'Good luck!', 'Top 10 soon', 'Bonus x2', 'Tip sent'];

export interface SideLook {
  open: boolean;
  /** Chosen, or the winner. */
  lit: boolean;
  staked: number;
}

function drawFace(context: Context, rect: Rect, name: keyof typeof FACES, flat: boolean): void {
  fillBox(context, rect, 10, downwards(context, rect, flat ? FACES[name].slice(1) : FACES[name]));
  strokeBox(context, rect, 9.5, '#ffffff55');
}

export function drawSideButton(context: Context, rect: Rect, side: Side, look: SideLook, flat: boolean): void {
  const centre = centreOf(rect);
  fillBox(context, { ...rect, y: rect.y + 2 }, 10, '#00000050');
  drawFace(context, rect, side, flat);
  const label = { x: centre.x - (look.staked ? 18 : 0), y: centre.y };
  drawText(context, side.toUpperCase(), label, { font: 'barlowBold', sizePx: 20, colour: '#ffffff', spacingPx: 2 });
  if (look.lit) strokeBox(context, growRect(rect, 2), 11, HIGHLIGHT, 3);
  else if (!look.open) fillBox(context, rect, 10, '#0a101c8c');
  if (look.staked) drawChip(context, { x: rect.x + rect.width - 28, y: centre.y }, 18, '#20242e', String(look.staked));
}

export function drawChipButton(context: Context, rect: Rect, held: boolean): void {
  if (held) fillDisc(context, centreOf(rect), rect.width / 2 + 3, HIGHLIGHT);
  drawChip(context, centreOf(rect), rect.width / 2 - 1, '#20242e', String(STAKE));
}

export function drawAnswerButton(context: Context, rect: Rect, name: keyof typeof MARKS, flat: boolean): void {
  const centre = centreOf(rect);
  drawFace(context, rect, name, flat);
  Object.assign(context, { strokeStyle: MARKS[name].colour, lineWidth: 5, lineCap: 'round', lineJoin: 'round' });
  for (const stroke of MARKS[name].strokes) {
    context.beginPath();
    for (const [x, y] of stroke) context.lineTo(centre.x + x, centre.y + y);
    context.stroke();
  }
}

/** A half cover ends in the middle of the digits. */
export function noticeRect(timer: Rect, cover: Notice['cover'], middleX: number): Rect {
  const centre = centreOf(timer);
  const width = Math.max(timer.width + 20, 110);
  const height = timer.height + 12;
  const whole = { x: centre.x - width / 2, y: centre.y - height / 2, width, height };
  if (cover === 'whole') return whole;
  if (cover === 'bottom') return { ...whole, y: centre.y, height: Math.max(height / 2, 20) };
  if (cover === 'left') return { ...whole, width: middleX - whole.x };
  return { ...whole, x: middleX, width: Math.max(whole.x + width - middleX, NARROWEST_NOTICE_PX) };
}

export function drawNotice(context: Context, rect: Rect, textNumber: number): void {
  const text = rect.width < 100 ? 'Gift!' : NOTICE_TEXTS[textNumber % NOTICE_TEXTS.length];
  fillBox(context, rect, 5, '#5b3fc4');
  strokeBox(context, rect, 4.5, '#c9b8ff');
  drawText(context, text, centreOf(rect), { font: 'barlow', sizePx: 15, colour: '#ffffff' });
}
