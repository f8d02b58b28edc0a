// Game-like screens with words at known places.
import { createCanvas, type SKRSContext2D } from '@napi-rs/canvas';
import type { Point, Rect } from '../../src/core/geometry.ts';
import { copyPixels, type Image } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { face, familyOf } from './number-boxes.ts';

export const SCREEN = { width: 960, height: 544 };
const [COLUMNS, ROWS] = [3, 6];
const LINES = 12;
/** Several are part of another, such as Start of Restart, so that a wrong place is easy to find. */
export const WORDS =
  `Start Restart Play Player Replay Quit Options Continue Daily Offer Close Claim Reward Rewards Gold Golden
  Shop Workshop Level Battle Victory Defeat Retry Next Back Backpack Skip Accept Cancel Buy Sell Upgrade Grade Energy Quest
  Request Guild Mail Settings Inventory Collect Chest Open Lock Unlock Map Hero Heroes Attack Win Window Round Ground Join
  Leave Ready Free Spin Bonus Wave Pause Resume Confirm Equip Craft`.split(/\s+/);

export interface WordScreen {
  image: Image;
  words: { word: string; box: Rect }[];
  lines: { text: string; box: Rect }[];
}

function paintScenery(context: SKRSContext2D, random: Random) {
  const hue = random.integer(0, 359);
  context.fillStyle = `hsl(${hue}, 45%, 28%)`;
  context.fillRect(0, 0, SCREEN.width, SCREEN.height);
  for (let blob = 0; blob < 120; blob++) {
    context.fillStyle = `hsla(${hue + random.integer(-60, 60)}, 50%, ${random.integer(10, 55)}%, 0.5)`;
    context.beginPath();
    const [x, y] = [random.next() * SCREEN.width, random.next() * SCREEN.height];
    context.ellipse(x, y, random.between(4, 90), random.between(4, 50), random.next() * 3, 0, 7);
    context.fill();
  }
}

/** On a dark or a light button, or outlined on the scenery. */
function paintLine(context: SKRSContext2D, text: string, box: Rect, baseline: number, random: Random) {
  const kind = random.pick(['dark', 'light', 'outlined']);
  if (kind === 'outlined') {
    Object.assign(context, { strokeStyle: '#000', lineWidth: box.height / 7, lineJoin: 'round' });
    context.strokeText(text, box.x, baseline);
  } else {
    context.fillStyle = `hsl(${random.integer(0, 359)}, 60%, ${kind === 'dark' ? 25 : 78}%)`;
    context.beginPath();
    context.roundRect(box.x - 14, box.y - 8, box.width + 28, box.height + 16, 8);
    context.fill();
  }
  context.fillStyle = kind === 'light' ? '#1c1c1c' : random.pick(['#ffffff', '#ffe27a']);
  context.fillText(text, box.x, baseline);
}

/** Twelve lines of one to three words, from 14 to 34 px, in any case. No word is there twice. */
export function drawWordScreen(font: string, seed: number): WordScreen {
  const random = new Random(seed);
  const context = createCanvas(SCREEN.width, SCREEN.height).getContext('2d');
  paintScenery(context, random);
  const take = <Item>(items: Item[]) => items.splice(random.integer(0, items.length - 1), 1)[0];
  const [unused, cells] = [[...WORDS], [...Array(COLUMNS * ROWS).keys()]];
  const [cellWidth, cellHeight] = [SCREEN.width / COLUMNS, SCREEN.height / ROWS];
  const screen: Omit<WordScreen, 'image'> = { words: [], lines: [] };
  while (screen.lines.length < LINES) {
    const spell = random.pick([
      (word: string) => word,
      (word: string) => word.toUpperCase(),
      (word: string) => word.toLowerCase(),
    ]);
    const words = Array.from({ length: random.pick([1, 1, 2, 3]) }, () => take(unused));
    const size = random.pick([14, 16, 18, 22, 26, 34]);
    context.font = `${size}px ${familyOf(font)}`;
    const widthOf = (some: string[]) => context.measureText(spell(some.join(' '))).width;
    while (words.length > 1 && widthOf(words) > cellWidth - 60) words.pop();
    const [cell, width] = [take(cells), widthOf(words)];
    const x = (cell % COLUMNS) * cellWidth + 30 + random.next() * Math.max(0, cellWidth - 60 - width);
    const box = { x, y: Math.floor(cell / COLUMNS) * cellHeight + random.between(14, 40), width, height: size };
    paintLine(context, spell(words.join(' ')), box, box.y + 0.8 * size, random);
    screen.lines.push({ text: spell(words.join(' ')), box });
    for (const [at, word] of words.entries())
      screen.words.push({
        word,
        box: { ...box, x: x + widthOf(words.slice(0, at + 1)) - widthOf([word]), width: widthOf([word]) },
      });
  }
  const { data } = context.getImageData(0, 0, SCREEN.width, SCREEN.height);
  return { ...screen, image: { ...SCREEN, data: new Uint8Array(data) } };
}

/** A copy of a picture, with a button of 160 by 48 pixels at this corner. */
export function withButton(image: Image, caption: string, { x, y }: Point): Image {
  const context = createCanvas(160, 48).getContext('2d');
  Object.assign(context, { fillStyle: '#2b8a3e' }).fillRect(0, 0, 160, 48);
  Object.assign(context, { fillStyle: '#fff', font: `22px ${familyOf(face('barlow', 600))}`, textAlign: 'center' });
  context.fillText(caption, 80, 31);
  const [copy, { data }] = [{ ...image, data: image.data.slice() }, context.getImageData(0, 0, 160, 48)];
  copyPixels({ width: 160, height: 48, data: new Uint8Array(data) }, { x: 0, y: 0, width: 160, height: 48 }, copy, {
    x,
    y,
  });
  return copy;
}
