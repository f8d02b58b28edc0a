import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { stillFrom } from '../../src/authoring/pictures/file-still.ts';
import { TemplateStore } from '../../src/authoring/pictures/template-store.ts';
import { parseRegion } from '../../src/cli/options.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { inspectImage } from '../../src/tools/inspect/inspect.ts';
import { decodeImage, readImage } from '../../src/vision/image-file.ts';
import { scratch } from '../support/cli.ts';
import type { Checks } from './run.ts';

/** A template's name, its picture and its region. */
type Cut = [name: string, file: string, region?: string];

const [DIALOG_TITLE, SCENE_LABEL] = ['200,32,140,30', '8,3,100,17'];
const UMA_CUTS: Cut[] = [
  ['character_detail', 'character_detail_5.png', DIALOG_TITLE],
  ['command_scene', 'command_scene_10.png', SCENE_LABEL],
  ['command_scene.climax', 'command_scene_19.png', SCENE_LABEL],
  ['go_out_menu', 'go_out_menu_1.png', '200,230,140,32'],
  ['item_menu', 'item_menu_1.png', DIALOG_TITLE],
  ['race_detail', 'race_detail_10.png', DIALOG_TITLE],
  ['race_menu', 'race_menu.png', SCENE_LABEL],
  ['shop_exchanged_item_menu', 'shop_exchanged_item_menu_1.png', DIALOG_TITLE],
  ['shop_scene', 'shop_scene_1.png', SCENE_LABEL],
  ['training_scene', 'training_scene_10+aoharu+.png', SCENE_LABEL],
];

async function taught(cuts: Cut[]) {
  const profile = scratch();
  for (const [name, path, region] of cuts)
    await (await TemplateStore.open(profile)).capture(name, await stillFrom(path), {
      region: region ? parseRegion(region) : undefined,
    });
  const { bot } = await loadBot(profile);
  return async (image) => (await inspectImage(bot, image)).readings.screen;
}

async function tzared(data: string) {
  const path = (name: string) => join(data, 'screens/tzared', `${name}.png`);
  const copies = [];
  for (const name of ['victory', 'defeat', 'in_game']) {
    const [full, small] = [sharp(path(name)), sharp(path(name)).resize(1280, 720, { fit: 'fill' })];
    for (const copy of [
      full.clone().png(),
      full.jpeg({ quality: 70 }),
      small.clone().png(),
      small.jpeg({ quality: 70 }),
    ])
      copies.push({ expected: name === 'in_game' ? null : name, image: await decodeImage(await copy.toBuffer()) });
  }
  const regions = {
    captions: ['670,750,580,70', '840,720,240,110'],
    dialogs: ['630,210,660,660', '700,190,520,710'],
    screens: [],
  };
  for (const [kind, [won, lost]] of Object.entries(regions)) {
    const screenOf = await taught([
      ['victory', path('victory'), won],
      ['defeat', path('defeat'), lost],
    ]);
    for (const [at, { expected, image }] of copies.entries())
      assert.equal(await screenOf(image), expected, `copy ${at}, by ${kind}`);
  }
  return `${copies.length} copies are right with templates of captions, dialogs and whole screens`;
}

async function umaMusume(data: string) {
  const root = join(data, 'screens/uma-musume');
  const cuts = UMA_CUTS.map(([name, file, region]): Cut => [name, join(root, name.split('.')[0], file), region]);
  const screenOf = await taught(cuts);
  const tally = { right: 0, unknown: 0, wrong: 0 };
  for (const state of readdirSync(root)) {
    for (const path of readdirSync(join(root, state)).map((file) => join(root, state, file))) {
      if (cuts.some(([, source]) => source === path)) continue;
      const screen = await screenOf(await readImage(path));
      tally[screen === state ? 'right' : screen === null ? 'unknown' : 'wrong']++;
    }
  }
  const summary = `${tally.right} right, ${tally.unknown} unknown and ${tally.wrong} wrong, from ${cuts.length} templates`;
  assert(tally.wrong === 0 && tally.right >= 0.95 * (tally.right + tally.unknown) && tally.right > 0, summary);
  return summary;
}

async function insideBars(data: string) {
  const path = (name: string) => join(data, `faults/black-bars/${name}.png`);
  const screenOf = await taught([['defeat', path('screen'), '150,205,240,50']]);
  for (const name of ['bars', 'tall']) assert.equal(await screenOf(await readImage(path(name))), 'defeat', name);
  return '2 of 2';
}

export const checks: Checks = {
  'screens: inside black bars': insideBars,
  "tzared's endings": tzared,
  "uma-musume's screens": umaMusume,
};
