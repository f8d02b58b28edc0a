import { expect, it } from 'vitest';
import { controlAt } from '../../src/vision/controls/outline.ts';
import { draw } from '../support/match-scenes.ts';
import { familyOf, PLAIN } from '../support/number-boxes.ts';

const screen = draw(640, 400, (context) => {
  const box = (fillStyle: string, ...rect: [number, number, number, number]) =>
    Object.assign(context, { fillStyle }).fillRect(...rect);
  const write = (words: string, x: number, y: number) =>
    Object.assign(context, { fillStyle: '#ffffff', font: `18px ${familyOf(PLAIN.font)}` }).fillText(words, x, y);
  box('#203050', 0, 0, 640, 400);
  box('#405070', 0, 0, 640, 36);
  for (const [at, word] of ['Home', 'Shop', 'Sell all'].entries()) write(word, 20 + 90 * at, 24);
  box('#ffd060', 20, 60, 200, 60);
  box('#c06020', 26, 66, 188, 48);
  write('Framed', 85, 96);
  for (let cell = 0; cell < 9; cell++) box('#80a0c0', 20 + 32 * (cell % 3), 150 + 32 * Math.floor(cell / 3), 31, 31);
  for (const [radius, fillStyle] of [
    [90, '#c02020'],
    [60, '#f0e0c0'],
    [30, '#20c020'],
  ] as const) {
    Object.assign(context, { fillStyle }).beginPath();
    context.arc(520, 150, radius, 0, 7);
    context.fill();
  }
  write('A plain link', 200, 330);
});

const isTogether = ([x, y, otherX, otherY]: number[]) => {
  const box = controlAt(screen, { x, y })?.box;
  return (
    box !== undefined &&
    otherX >= box.x &&
    otherY >= box.y &&
    otherX <= box.x + box.width &&
    otherY <= box.y + box.height
  );
};

it.each([
  ["a button's frame and its caption", [22, 62, 120, 90]],
  ['two rings of one disc', [520, 70, 520, 150]],
  ['the two words of one tab', [205, 18, 250, 18]],
  ['the ends of a link', [196, 324, 280, 324]],
])('%s are one control', (_, points) => expect(isTogether(points)).toBe(true));

it.each([
  ['two tabs on one bar', [45, 18, 130, 18]],
  ['two cells of a small grid', [35, 165, 67, 165]],
  ['two places on the ground', [300, 220, 330, 220]],
])('%s are not', (_, points) => expect(isTogether(points)).toBe(false));

it('keeps apart the rows of a menu whose ticks stand close together', () => {
  const menu = draw(640, 400, (context) => {
    Object.assign(context, { fillStyle: '#006010' }).fillRect(0, 0, 640, 400);
    Object.assign(context, { fillStyle: '#ffffff' }).fillRect(50, 20, 170, 80);
    Object.assign(context, { fillStyle: '#303030', strokeStyle: '#303030', font: `14px ${familyOf(PLAIN.font)}` });
    for (const [at, word] of ['Fullscreen', 'Toolbar', 'Statusbar'].entries()) {
      context.strokeRect(58.5, 27.5 + 25 * at, 17, 17);
      context.fillText(word, 83, 41 + 25 * at);
    }
  });
  expect(controlAt(menu, { x: 110, y: 62 })?.box.height).toBeLessThan(32);
});
