import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { PatchFrame } from '../../src/core/frame.ts';
import { cropImage } from '../../src/core/image.ts';
import { Random } from '../../src/core/random.ts';
import { fitFrame, resizeImage } from '../../src/core/resample.ts';
import { detectScreen, screenTemplate } from '../../src/kits/monitor/bot/detector.ts';
import { settingsKeys, templateEntries } from '../../src/kits/monitor/bot/settings.ts';
import { hueHistogram } from '../../src/vision/colour/hues.ts';
import { Landmark } from '../../src/vision/match/landmark.ts';
import { controlOf, draw, jpeg, OTHER_CONTROL, paintClutter, scene, shaded } from '../support/match-scenes.ts';

const size = { width: 640, height: 360 };
const rowAt = (row: number) => ({ x: 196, y: 16 + row * 80, width: 248, height: 58 });

/** Captions on plates, one a row, over scenery of its own. */
function screen(captions: (string | null)[], { sky = '#6aa0d8', shiftPx = 0 } = {}) {
  return draw(size.width, size.height, (context) => {
    Object.assign(context, { fillStyle: sky }).fillRect(0, 0, 640, 360);
    for (const [row, caption] of captions.entries()) {
      if (!caption) continue;
      Object.assign(context, { fillStyle: '#223' }).fillRect(190 + shiftPx, 20 + row * 80, 260, 50);
      Object.assign(context, { fillStyle: '#fe9', font: 'bold 30px sans-serif' }).fillText(
        caption,
        230 + shiftPx,
        56 + row * 80,
      );
    }
  });
}

function detector(cuts: Record<string, [caption: string, row: number]>, keys = {}) {
  const templates = Object.fromEntries(Object.entries(cuts).map(([name, [, row]]) => [name, { region: rowAt(row) }]));
  const settings = { ...z.object(settingsKeys).parse({ templates, ...keys }), size };
  const prepared = templateEntries(settings).map((entry) =>
    screenTemplate(entry, cropImage(screen(Array(4).fill(cuts[entry.name][0])), entry.region)),
  );
  return (image) => detectScreen(settings, prepared, fitFrame(PatchFrame.of(image), size));
}

const detect = detector({
  victory: ['YOU WON', 0],
  defeat: ['YOU LOST', 0],
  shop: ['SHOP', 1],
  in_game: ['ORDERS', 2],
  'in_game.sea': ['FLEET', 2],
});

describe('the detector', () => {
  it('ranks endings over menus, and menus over play', () => {
    const shown = [['YOU LOST', 'SHOP', 'ORDERS'], [null, 'SHOP', 'ORDERS'], [null, null, 'FLEET'], []];
    expect(shown.map((captions) => detect(screen(captions)).value)).toEqual(['defeat', 'shop', 'in_game', null]);
  });

  it("gives every template's score, and why a screen is unknown", () => {
    const reading = detect(shaded(screen(['YOU WON']), 0.6));
    expect(reading).toMatchObject({
      value: null,
      reason: expect.stringMatching(/nearest is victory, but it is darker/),
    });
    expect(Object.keys(reading.detail.templates)).toHaveLength(5);
  });

  it.each([
    [320, 180],
    [427, 240],
    [640, 480],
    [1280, 720],
  ])('tells the endings apart in a %ix%i JPEG', async (width, height) => {
    for (const [caption, ending] of [
      ['YOU WON', 'victory'],
      ['YOU LOST', 'defeat'],
      ['YOU WIN', null],
    ])
      expect(detect(await jpeg(resizeImage(screen([caption]), { width, height }), 75)).value).toBe(ending);
  });

  it('searches a margin round the region, and no further', () => {
    expect([15, 60].map((shiftPx) => detect(screen(['YOU WON'], { shiftPx })).value)).toEqual(['victory', null]);
  });

  it('knows a caption whose template holds a rim of scenery that has changed', () => {
    const over = (caption: string) => detect(screen([caption], { sky: '#301008' })).value;
    expect(['YOU WON', 'YOU LOST', 'YOU WIN'].map(over)).toEqual(['victory', 'defeat', null]);
  });

  it('names no ending when both match', () => {
    const reading = detector({ victory: ['THE END', 0], defeat: ['THE END', 0], in_game: ['ORDERS', 2] })(
      screen(['THE END', null, 'ORDERS']),
    );
    expect(reading).toMatchObject({ value: null, reason: expect.stringContaining('no clear lead') });
  });

  it.each(Object.entries(OTHER_CONTROL))('the look at strokes lets in no look-alike with: %s', async (_, change) => {
    for (let seed = 100; seed < 106; seed++) {
      const { image, region } = controlOf(seed);
      const landmark = new Landmark(image, { region, sourceSize: scene(seed) });
      expect(
        landmark.find(PatchFrame.of(await change(seed)), { x: 0, y: 0, width: 360, height: 200 }).byStrokes,
      ).toBeUndefined();
    }
  });
});

describe('the hue histogram', () => {
  const tinted = (seed: number, tint: string) =>
    draw(640, 360, (context) => {
      paintClutter(context, new Random(seed), 40);
      Object.assign(context, { fillStyle: tint }).fillRect(0, 0, 640, 340);
    });
  const examples = (tint: string) => ({ examples: [hueHistogram(tinted(1, tint))] });
  const colours = { in_game: examples('#383'), main_menu: examples('#338'), defeat: examples('#a22') };
  const backedUp = detector({ shop: ['SHOP', 1] }, { colours });

  it('names a screen that no template matches, but never an ending or a colour that it was not taught', () => {
    const seen = ['#383', '#338', '#a22', '#aa2'].map((tint) => backedUp(tinted(2, tint)).value);
    expect(seen).toEqual(['in_game', 'main_menu', null, null]);
  });

  it('gives way to a template', () => {
    expect(backedUp(screen([null, 'SHOP'], { sky: '#383' })).value).toBe('shop');
  });
});
