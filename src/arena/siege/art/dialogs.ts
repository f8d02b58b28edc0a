import { centreOf, type Rect, wholeOf } from '../../../core/geometry.ts';
import { drawText, fillBox } from '../../draw.ts';
import type { Context, Sprite } from '../../scene.ts';
import {
  BUTTONS,
  CANVAS,
  PAUSE_DIALOG,
  RESULT_DIALOG,
  STAT_NAMES,
  STATS_PANEL,
  type StatName,
  statBox,
  TEMPLATE_REGIONS,
} from '../layout.ts';
import type { View } from '../view.ts';
import { drawButton, drawCrest, drawPanel, drawTitle, PARCHMENT } from './parts.ts';

function formatStat(name: StatName, value: number): string {
  if (name !== 'game_duration') return value.toLocaleString('en-US');
  const [hours, minutes, seconds] = [Math.floor(value / 3600), Math.floor(value / 60) % 60, value % 60];
  const two = (part: number): string => String(part).padStart(2, '0');
  return hours > 0 ? `${hours}:${two(minutes)}:${two(seconds)}` : `${minutes}:${two(seconds)}`;
}

function fading(id: string, rect: Rect, shown: number, draw: Sprite['draw']): Sprite {
  return { id, rect, look: shown, draw: (context) => draw(Object.assign(context, { globalAlpha: shown })) };
}

export function pauseSprites({ shown }: View): Sprite[] {
  return [
    fading('pause', wholeOf(CANVAS), shown, (context) => {
      fillBox(context, wholeOf(CANVAS), 0, '#00000080');
      drawPanel(context, PAUSE_DIALOG);
      drawTitle(context, 'PAUSED', centreOf(TEMPLATE_REGIONS.paused), 44);
      drawButton(context, BUTTONS.paused, 'Continue');
    }),
  ];
}

function drawResult(context: Context, caption: string): void {
  drawPanel(context, RESULT_DIALOG);
  drawCrest(context, { x: 640, y: 112 }, 0.9);
  drawTitle(context, caption, centreOf(TEMPLATE_REGIONS.victory), 52);
  for (const [row, name] of STAT_NAMES.entries()) {
    const box = statBox(row);
    if (row % 2 === 0) fillBox(context, { ...STATS_PANEL, y: box.y - 2, height: box.height + 4 }, 3, '#ffffff0d');
    const label = name[0].toUpperCase() + name.slice(1).replace('_', ' ');
    const style = { font: 'barlow', sizePx: 19, colour: '#bcc2d4', align: 'left' } as const;
    drawText(context, label, { x: STATS_PANEL.x + 12, y: centreOf(box).y }, style);
  }
  drawButton(context, BUTTONS.victory, 'Main menu');
}

/** Victory and defeat differ in the caption alone, and leave the controls of play in view. */
export function resultSprites({ battle, phase, shown, counted }: View): Sprite[] {
  const caption = String(phase.screen).toUpperCase();
  const values = STAT_NAMES.map((name, row): Sprite => {
    const [rect, text] = [statBox(row), formatStat(name, Math.floor(battle.stats[name] * counted))];
    const style = { font: 'barlow', sizePx: 20, colour: PARCHMENT, align: 'right' } as const;
    const at = { x: rect.x + rect.width - 10, y: centreOf(rect).y };
    return { id: name, rect, look: text, draw: (context) => drawText(context, text, at, style) };
  });
  return [
    fading(caption, RESULT_DIALOG, shown, (context) => drawResult(context, caption)),
    ...(shown < 1 ? [] : values),
  ];
}
