// The monitor on the arena's siege game, with no browser.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { createRenderer, type Renderer, SiegeGame } from '../../src/arena/index.ts';
import { TEMPLATE_REGIONS } from '../../src/arena/siege/layout.ts';
import { TemplateStore } from '../../src/authoring/pictures/template-store.ts';
import { PatchFrame, patchOf } from '../../src/core/frame.ts';
import { type Size, sameSize } from '../../src/core/geometry.ts';
import type { World } from '../../src/core/loop.ts';
import { sourceRegion } from '../../src/core/resample.ts';
import { scratch } from './cli.ts';

/** The last tenth of a second of the first spell of a screen. */
export function timeOf(game: SiegeGame, screen: string) {
  for (let ms = 0; ; ms += 100) {
    const { phase } = game.viewAt(ms);
    if (phase.screen === screen) return phase.toMs - 100;
  }
}

/** A new profile with a template for each screen, cut from seed 1. */
export async function siegeProfile({ scale = 1, anywhere = false, keys = {} } = {}) {
  const profile = scratch();
  const game = new SiegeGame({ seed: 1, endings: 'VDA' });
  const renderer = await createRenderer(game, { scale });
  writeFileSync(join(profile, 'profile.json'), JSON.stringify({ ...game.profile(), size: renderer.size, ...keys }));
  for (const [screen, rect] of Object.entries(TEMPLATE_REGIONS)) {
    const [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map((length) => Math.round(length * scale));
    const shot = { where: screen, frame: PatchFrame.of(renderer.frame(timeOf(game, screen))), footage: [] };
    await (await TemplateStore.open(profile)).capture(screen, shot, { region: { x, y, width, height }, anywhere });
  }
  return profile;
}

/** Feeds a bot the game at 10 frames a second, capturing only what it watches, until `toMs` or until `isDone`. */
export function siegeWorld(
  renderer: Renderer,
  botSize: Size,
  fromMs: number,
  toMs: number,
  isDone = () => false,
): World {
  let ms = fromMs - 100;
  return {
    async next({ regions }) {
      ms += 100;
      // The canvas library frees its pixels only when the event loop turns.
      await setImmediate();
      if (ms >= toMs || isDone()) return null;
      const rects = regions.map((region) => sourceRegion(region, renderer.size, botSize));
      const patches = rects.map((rect) =>
        patchOf(rect, sameSize(rect, renderer.size) ? renderer.frame(ms) : renderer.region(ms, rect)),
      );
      return { kind: 'frame', ms, ageMs: 0, frame: new PatchFrame(renderer.size, patches) };
    },
    perform() {},
  };
}
