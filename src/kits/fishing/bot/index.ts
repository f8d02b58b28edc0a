import {
  type BotAssets,
  contains,
  defineBot,
  formatRect,
  formatSize,
  type Image,
  intersect,
  type Readings,
  type Sight,
  signFinders,
  wholeOf,
} from '../../../api/index.ts';
import { searchArea, watch } from './regions.ts';
import { BobberFinder } from './search.ts';
import { seeBobber } from './see.ts';
import { bandsHeard, type FishingSettings, POLICY_KEYS, settingsKeys } from './settings.ts';
import { type FishingState, initialState } from './state.ts';
import { status } from './status.ts';
import { pace, step } from './step.ts';
import { view } from './view.ts';

function checkSettings(settings: FishingSettings, assets: BotAssets): void {
  const { selection, scales, size } = settings;
  const canvas = `the ${formatSize(size)} canvas`;
  if (selection && !intersect(selection, wholeOf(size))) {
    assets.refuse(`the selection, ${formatRect(selection)}, is outside ${canvas}`, 'Move it, or leave it out.');
  }
  if (scales.from > scales.to) assets.refuse('scales.from is above scales.to', 'Swap the two.');
  if (bandsHeard(settings).length === 0) {
    assets.refuse('audioBandLowHz to audioBandHighHz holds no sound', 'Give a rising band within 62 to 16000 Hz.');
  }
  if (settings.biteSign && !contains(wholeOf(size), settings.biteSign.region))
    assets.refuse(`biteSign.region is not inside ${canvas}`, 'Give it in canvas pixels.');
  for (const name of ['cast', 'reel'] as const) {
    const control = settings[name];
    if (control === null || typeof control === 'string' || control.click === 'bobber') continue;
    if (!contains(wholeOf(size), { ...control.click, width: 1, height: 1 })) {
      assets.refuse(`${name}.click is outside ${canvas}`, 'Give a point in canvas pixels.');
    }
  }
}

function finderFor(picture: Image, settings: FishingSettings, assets: BotAssets): BobberFinder {
  const { bobber, scales } = settings;
  const area = searchArea(settings);
  const nextStep = 'Cut the bobber from a frame of the game, with a few pixels of water around it.';
  if (picture.width * scales.from > area.width || picture.height * scales.from > area.height) {
    assets.refuse(
      `${bobber} is ${formatSize(picture)}, too large for the ${formatSize(area)} area to search`,
      nextStep,
    );
  }
  const finder = new BobberFinder(picture, settings);
  return finder.tracker.shapeAt(picture) ? finder : assets.refuse(`${bobber} shows no shape to follow`, nextStep);
}

/** A profile with a sign needs no bobber. */
async function eyesFor(
  settings: FishingSettings,
  assets: BotAssets,
): Promise<(sight: Sight<FishingState>) => Readings | Promise<Readings>> {
  if (settings.biteSign) {
    const [find] = await signFinders([settings.biteSign], assets);
    return async ({ frame }) => ({ sign: await find(frame) });
  }
  const finder = finderFor(await assets.image(settings.bobber), settings, assets);
  return (sight) => ({ bobber: seeBobber(finder, settings, sight) });
}

export const fishingBot = defineBot<typeof settingsKeys, FishingState>({
  name: 'fishing',
  stateVersion: 3,
  behaviourVersion: 3,
  settings: settingsKeys,
  policyKeys: POLICY_KEYS,
  commands: { cast: {}, 'force-cast': {}, reset: {} },
  commandHelp: 'cast, reset, pause, resume, stop',
  windsDown: true,
  pictures: { bobber: { setting: 'bobber' } },
  regions: (settings) => [settings.biteSign?.region ?? searchArea(settings)],
  hears: ({ audioEnabled, biteSign }) => audioEnabled && !biteSign,
  tunables: ({ biteSign }): Record<string, number[]> =>
    biteSign
      ? {}
      : {
          minFallPixels: [1.5, 2, 3, 4, 6, 8, 12, 18, 25],
          minVelocityPxPerSec: [6, 12, 18, 30, 50, 90],
          fallWindowMs: [100, 200, 300, 450, 700],
          matchThreshold: [0.3, 0.4, 0.5, 0.6, 0.7, 0.8],
        },
  decidesBy: () => ['bite'],
  async create(settings, assets) {
    checkSettings(settings, assets);
    const watched = settings.biteSign ? 'sign' : 'bobber';
    return {
      size: settings.size,
      fields: { [watched]: 'class', bite: 'event' },
      values: { [watched]: ['yes'], bite: ['yes'] },
      init: initialState,
      watch: (state) => watch(settings, state),
      pace: (state) => pace(settings, state),
      see: await eyesFor(settings, assets),
      step: (state, observation) => step(settings, state, observation),
      status,
      view,
      metrics: (state) => ({ ...state.metrics }),
    };
  },
});
