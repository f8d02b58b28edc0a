import { describe, expect, test } from 'vitest';
import { cropImage } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { resizeImage } from '../../src/core/resample.ts';
import { Classifier, teachClasses } from '../../src/vision/classes/index.ts';
import { decodeImage, encodeJpeg } from '../../src/vision/image-file.ts';
import { draw } from '../support/match-scenes.ts';
import { drawBox, familyOf, PLAIN } from '../support/number-boxes.ts';

/** Cards differ only in a small rank, and in its colour. */
function card(name: string, [x, y] = [0, 0]) {
  return draw(60, 84, (context) => {
    Object.assign(context, { fillStyle: '#0a5c2e' }).fillRect(0, 0, 60, 84);
    if (name === 'empty') return;
    Object.assign(context, { fillStyle: '#fafafa' }).fillRect(4 + x, 4 + y, 52, 76);
    Object.assign(context, {
      fillStyle: name.endsWith('r') ? '#d01818' : '#181818',
      font: `18px ${familyOf(PLAIN.font)}`,
    });
    context.fillText(name[0], 8 + x, 22 + y);
    context.fillRect(24 + x, 38 + y, 12, 12);
  });
}

const NAMES = ['3r', '3b', '8r', '8b', 'Kb', 'Qr'];
const sampleOf = (name: string, text: string | null = name) => ({
  field: 'card',
  text,
  image: card(name),
  where: name,
});

describe('cards taught from one crop each', () => {
  const classifier = new Classifier(
    teachClasses('card', [...NAMES.map((name) => sampleOf(name)), sampleOf('empty', null)]).classes,
  );
  const classOf = (image) => classifier.classify(image).value;

  test('are known through JPEG, a little off their place, and at another scale', async () => {
    const jpegs = await Promise.all(NAMES.map(async (name) => decodeImage(await encodeJpeg(card(name), 75))));
    expect(jpegs.map(classOf)).toEqual(NAMES);
    for (const offset of [
      [1, 0],
      [0, -1],
      [2, -2],
    ])
      expect(NAMES.map((name) => classOf(card(name, offset)))).toEqual(NAMES);
    expect(NAMES.map((name) => classOf(resizeImage(card(name), { width: 90, height: 126 })))).toEqual(NAMES);
  });

  test.each(['Kr', '5b', '5r', '9b', 'Ab', 'empty'])('leave %s unread', (name) => {
    expect(classifier.classify(card(name))).toMatchObject({ value: null, reason: expect.any(String) });
  });
});

test('an untaught rank that is a few pixels from a taught one is unread where the crop is the corner alone', () => {
  const corner = (name: string) => cropImage(card(name), { x: 6, y: 6, width: 16, height: 20 });
  const { classes } = teachClasses(
    'rank',
    NAMES.map((name) => ({ ...sampleOf(name), image: corner(name) })),
  );
  expect(['8r', '6r', '6b'].map((name) => new Classifier(classes).classify(corner(name)).value)).toEqual([
    '8r',
    null,
    null,
  ]);
});

test('scenery that changes behind a class is learned as no part of it', () => {
  const random = new Random(1);
  const piece = (text: string) =>
    drawBox(text, { ...PLAIN, room: 1, heightPx: 30, clutter: 0.3, outline: '#000' }, random);
  const { classes } = teachClasses(
    'piece',
    [...'XOXOXOXOXOXO'].map((text) => ({ field: 'piece', text, image: piece(text) })),
  );
  const classifier = new Classifier(classes);
  expect([...'XOOXXOT'].map((text) => classifier.classify(piece(text)).value)).toEqual([...'XOOXXO', null]);
});

test('a wrong label is named and left out, and two names for one picture are a fault', () => {
  const sound = NAMES.flatMap((name) => Array.from({ length: 4 }, () => sampleOf(name)));
  const slip = teachClasses('card', [...sound, sampleOf('Kb', '3r')]);
  expect(slip.report.readBack).toMatchObject({ fault: null, failing: [{ sample: { where: 'Kb' }, read: 'Kb' }] });
  expect(new Classifier(slip.classes).classify(card('Kb')).value).toBe('Kb');
  const twice = teachClasses('card', [...sound, ...Array.from({ length: 4 }, () => sampleOf('Kb', 'king'))]);
  expect(twice.report.readBack.fault).not.toBeNull();
});
