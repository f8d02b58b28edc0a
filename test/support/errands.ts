import { ErrandsGame, type ErrandsOptions } from '../../src/arena/errands/game.ts';
import { LIST, ROW_HEIGHT, WANTED_ITEM } from '../../src/arena/errands/layout.ts';
import { createRenderer, startArena } from '../../src/arena/index.ts';
import type { Rect } from '../../src/core/geometry.ts';
import { bot } from './cli.ts';
import { type Hand, recordInBrowser } from './plays.ts';

/** Runs the workspace's `profile` against a new game. */
export async function playErrands(cwd: string, options: ErrandsOptions, seconds = 150) {
  const arena = await startArena({ game: 'errands', ...options });
  const recording = `run-${options.seed}-${options.popUpEvery}`;
  const page = [
    '--url',
    arena.url,
    '--headless',
    '--browser-profile',
    `browser-${recording}`,
    '--data',
    `data-${recording}`,
  ];
  try {
    const run = await bot(
      [
        'live',
        '--profile',
        'profile',
        '--act',
        '--unverified',
        ...page,
        '--duration',
        `${seconds}`,
        '--record',
        recording,
      ],
      { cwd },
    );
    return { run, recording, record: arena.record() };
  } finally {
    await arena.close();
  }
}

/** The errands game on a virtual clock. */
export async function errandsToy(options: ErrandsOptions) {
  const game = new ErrandsGame(options);
  const renderer = await createRenderer(game);
  return {
    game,
    isWon() {
      const { finished, name, mistakes } = game.record(Number.POSITIVE_INFINITY);
      return finished && name === 'Robin' && mistakes.length === 0;
    },
    show: (ms: number) => renderer.frame(ms),
    act(action, ms: number) {
      const { kind, from = action, to = action } = action;
      if (kind === 'scroll') game.act({ type: 'wheel', ms, x: action.x, y: action.y, dy: action.dy });
      for (const key of kind === 'type' ? action.text : kind === 'key' ? [action.key] : [])
        game.act({ type: 'typed', ms, key });
      if (kind !== 'click' && kind !== 'drag') return;
      game.act({ type: 'press', ms, x: from.x, y: from.y });
      game.act({ type: 'release', ms, x: to.x, y: to.y });
    },
  };
}

/** A stand-in for a person, who knows where things are, closes each pop-up, and mends a slip in typing. */
export const errandsPerson =
  (game: ErrandsGame, { pauseMs = 1000, dawdleMs = 0, corner = [0.6, 0.4] } = {}) =>
  async (hand: Hand) => {
    const { buttons, chest, cart, items } = game.setting.layout;
    const now = () => game.progressAt(hand.ms());
    const on = ({ x, y, width, height }: Rect) => ({
      x: Math.round(x + corner[0] * width),
      y: Math.round(y + corner[1] * height),
    });
    /** Waits until the screen has settled, and no pop-up will come within `forMs`. A dawdler closes them for a while first. */
    const look = async (forMs = 900) => {
      await hand.wait(Math.max(0, now().shownMs + 700 - hand.ms()) + pauseMs);
      const readyMs = hand.ms() + dawdleMs;
      while (now().popUp.fromMs < Math.max(readyMs, hand.ms()) + forMs) {
        await hand.wait(Math.max(0, now().popUp.fromMs + 500 - hand.ms()) + pauseMs / 2);
        await hand.click(on(now().popUp.close));
        await hand.wait(400);
      }
      if (readyMs > hand.ms()) await hand.wait(readyMs - hand.ms());
    };
    await look();
    await hand.click(on(buttons.title[0].rect));
    await look(1500);
    for (const key of ['R', 'o', 'v', 'Backspace', 'b', 'i', 'n']) await hand.press(key).then(() => hand.wait(30));
    await look();
    await hand.click(on(buttons.name[0].rect));
    await look(1200);
    await hand.drag(on(chest), on(cart));
    await look(1600);
    const top = items.indexOf(WANTED_ITEM) * ROW_HEIGHT;
    for (let turn = 0; turn < (top + ROW_HEIGHT - LIST.height) / 100; turn++)
      await hand.scroll(on(LIST), 100).then(() => hand.wait(200));
    await look();
    await hand.click(
      on({ x: LIST.x + 3, y: LIST.y + top - now().scrolled + 3, width: LIST.width - 6, height: ROW_HEIGHT - 6 }),
    );
    await look();
    await hand.click(on(buttons.reward[0].rect));
    await look();
  };

/** Records that person in a browser. They know the game by a copy of it, which gets the same input. */
export async function recordPerson(cwd: string, out: string, seed: number, flags: string[] = [], popUpEvery = 0) {
  const arena = await startArena({ game: 'errands', seed, popUpEvery });
  const copy = await errandsToy({ seed, popUpEvery });
  try {
    const hooks = { ms: () => Date.now() - arena.startedAtEpochMs, did: copy.act };
    const { code, stderr } = await recordInBrowser(
      cwd,
      arena.url,
      ['--out', out, ...flags],
      errandsPerson(copy.game),
      hooks,
    );
    if (code !== 0 || !arena.record().finished)
      throw new Error(`The play failed: ${stderr}${JSON.stringify(arena.record())}`);
  } finally {
    await arena.close();
  }
}
