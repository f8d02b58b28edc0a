import { centreOf, growRect, offsetRect, type Rect } from '../../../core/geometry.ts';
import { drawText, fillBox, withAlpha } from '../../draw.ts';
import { digitsMiddleX, drawNumeral, formatNumber } from '../../numerals.ts';
import { type Scene, type Sprite, type Studio, stillScenery } from '../../scene.ts';
import type { Settings } from '../options.ts';
import { roadAfter, WINNING_SIDE } from '../rounds.ts';
import type { TablesRules } from '../rules.ts';
import type { Box, Skin } from '../skins.ts';
import type { TableView } from '../table.ts';
import { cardSprites } from './cards.ts';
import { drawAnswerButton, drawChipButton, drawNotice, drawSideButton, noticeRect } from './controls.ts';
import { curtainSprite } from './curtain.ts';
import { drawFurniture, SIDES } from './furniture.ts';
import { drawBeads, RESULT_COLOURS } from './road.ts';
import { createRoom } from './room.ts';

const RESULT_TEXTS = { P: 'BLUE WINS', B: 'RED WINS', T: 'TIE' };

/** Moves a rectangle of the layout to this table. */
const placed = (view: TableView, { layout }: Skin, rect: Rect): Rect =>
  offsetRect(rect, layout.origins[view.table - 1]);

function numberSprite(skin: Skin, box: Box, rect: Rect, value: number): Sprite {
  const text = formatNumber(value, skin.formats[box === 'blue' || box === 'red' ? 'count' : box]);
  const urgent = box === 'timer' ? skin.urgentInks?.find(({ seconds }) => value <= seconds) : undefined;
  return {
    id: `${box}${rect.x},${rect.y}`,
    rect: growRect(rect, 3),
    look: text,
    draw: (context) => drawNumeral(context, text, rect, skin.digits, urgent?.ink ?? skin.inks[box]),
  };
}

function numberSprites(view: TableView, skin: Skin): Sprite[] {
  const sprites = (['timer', ...SIDES] as const).flatMap((box) => {
    const value = view[box];
    return value === null ? [] : numberSprite(skin, box, placed(view, skin, skin.layout[box]), value);
  });
  if (!view.cover) return sprites;
  const timer = placed(view, skin, skin.layout.timer);
  const rect = noticeRect(timer, view.cover, digitsMiddleX(timer, skin.digits, skin.formats.timer));
  const look = view.round.number + view.table;
  return [...sprites, { id: `notice${view.table}`, rect, look, draw: (context) => drawNotice(context, rect, look) }];
}

function timeBar(view: TableView, skin: Skin): Sprite {
  const { layout, theme } = skin;
  const timer = placed(view, skin, layout.timer);
  const rect = { x: timer.x, y: timer.y + timer.height + 7, width: timer.width, height: 4 };
  const width = Math.round((rect.width * view.timer) / view.round.timerStart);
  const draw: Sprite['draw'] = (context) => {
    fillBox(context, rect, 2, withAlpha(theme.print, 0.18));
    if (width > 0) fillBox(context, { ...rect, width }, 2, view.timer > 6 ? '#ffab40' : '#ff5a4f');
  };
  return { id: `bar${view.table}`, rect, look: view.timer, draw };
}

function statusLine(view: TableView, { skin, chip }: Settings): Sprite {
  const centre = centreOf(placed(view, skin, skin.layout.cards));
  const rect = { x: centre.x - 47, y: centre.y + 4, width: 94, height: 20 };
  const prompt = view.choice ? 'CONFIRM?' : chip && !view.chipHeld ? 'TAKE A CHIP' : 'PICK A SIDE';
  const text = view.result ? RESULT_TEXTS[view.result] : view.timer > 0 ? prompt : 'DEALING';
  const draw: Sprite['draw'] = (context) => {
    if (view.result) fillBox(context, rect, 10, RESULT_COLOURS[view.result]);
    const colour = view.result ? '#ffffff' : withAlpha(skin.theme.print, 0.8);
    drawText(context, text, centreOf(rect), { font: 'barlowBold', sizePx: 11, colour, spacingPx: 1 });
  };
  return { id: `status${view.table}`, rect, look: text, draw };
}

function roadSprite(view: TableView, skin: Skin): Sprite {
  const rect = placed(view, skin, skin.layout.road);
  const look = view.result ? roadAfter(view.round) : view.round.road;
  return { id: `road${view.table}`, rect, look, draw: (context) => drawBeads(context, rect, look) };
}

function buttonSprites(view: TableView, { skin, chip }: Settings): Sprite[] {
  const flat = skin.theme.background === 'still';
  const sprites: Sprite[] = [];
  const add = (name: keyof typeof skin.layout.buttons, look: string, draw: (rect: Rect) => Sprite['draw']): void => {
    const rect = placed(view, skin, skin.layout.buttons[name]);
    sprites.push({ id: `${name}Button${view.table}`, rect: growRect(rect, 4), look, draw: draw(rect) });
  };
  for (const side of SIDES) {
    const lit = (view.result ? WINNING_SIDE[view.result] : view.choice) === side;
    const look = { open: view.timer > 0, lit, staked: view.staked[side] };
    add(side, Object.values(look).join(), (rect) => (context) => drawSideButton(context, rect, side, look, flat));
  }
  if (chip) add('chip', String(view.chipHeld), (rect) => (context) => drawChipButton(context, rect, view.chipHeld));
  for (const name of view.choice ? (['confirm', 'cancel'] as const) : []) {
    add(name, '', (rect) => (context) => drawAnswerButton(context, rect, name, flat));
  }
  return sprites;
}

export function createTablesScene(rules: TablesRules, studio: Studio): Scene {
  const { settings } = rules;
  const { skin } = settings;
  const room = createRoom(skin, settings.seed, studio);
  const furniture = rules.tables.map(({ number }) => {
    const origin = skin.layout.origins[number - 1];
    return stillScenery(studio, `table${number}`, offsetRect(skin.layout.panel, origin), (context) => {
      context.translate(origin.x, origin.y);
      drawFurniture(context, settings, number);
    });
  });
  const play = (view: TableView): Sprite[] => [
    timeBar(view, skin),
    statusLine(view, settings),
    roadSprite(view, skin),
    ...buttonSprites(view, settings),
    ...cardSprites(view, rules.table(view.table).cardsOf(view.round), placed(view, skin, skin.layout.cards)),
    ...numberSprites(view, skin),
  ];
  return (ms) => {
    const curtain = rules.curtains.at(ms);
    if (curtain) return [curtainSprite(curtain)];
    const { tables, score } = rules.viewAt(ms);
    const scoreboard = numberSprite(skin, 'scoreboard', skin.layout.scoreboard, score);
    return [...room(ms), ...furniture, ...tables.flatMap(play), scoreboard];
  };
}
