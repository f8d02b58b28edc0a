import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  createRenderer,
  exactLabels,
  PondGame,
  type PondOptions,
  renderPictures,
  renderSound,
  SAMPLE_RATE,
} from '../../src/arena/index.ts';
import type { Action } from '../../src/core/actions.ts';
import type { Bot, BotEvent, Input, Stop } from '../../src/core/bot.ts';
import { PatchFrame } from '../../src/core/frame.ts';
import { type CaptureRequest, runLoop, type World } from '../../src/core/loop.ts';
import { bandLevels, SOUND_INTERVAL_MS, SOUND_WINDOW } from '../../src/core/sound.ts';
import { scoreEvents } from '../../src/gate/score/event-score.ts';
import { loadBot } from '../../src/host/load-bot.ts';
import { openRecording } from '../../src/recording/recording.ts';
import { scratch } from './cli.ts';

const SOUND_CHUNK_MS = 5000;

/** The arena pond's profile in a new folder, with these keys changed. */
export async function pondProfile(changes: object = {}, options: PondOptions = {}) {
  const [game, dir] = [new PondGame(options), join(scratch(), 'profile')];
  mkdirSync(dir);
  writeFileSync(join(dir, 'profile.json'), JSON.stringify({ ...game.profile(), ...changes }));
  for (const [name, png] of Object.entries(await renderPictures(game))) writeFileSync(join(dir, name), png, 'base64');
  return dir;
}

export async function pondBot(changes: object = {}, options: PondOptions = {}) {
  return (await loadBot(await pondProfile(changes, options))).bot;
}

function listener(game: PondGame) {
  let chunk = { fromMs: Number.NEGATIVE_INFINITY, samples: new Float32Array() as Float32Array };
  return (ms: number) => {
    if (ms > chunk.fromMs + SOUND_CHUNK_MS) {
      chunk = { fromMs: ms - 100, samples: renderSound(game, ms - 100, ms - 100 + SOUND_CHUNK_MS) };
    }
    const end = ((ms - chunk.fromMs) * SAMPLE_RATE) / 1000;
    return bandLevels(chunk.samples.subarray(end - SOUND_WINDOW, end), SAMPLE_RATE);
  };
}

/** The pond on a virtual clock. It draws only what is watched, at a fixed rate, and answers keys unless an angler fishes. */
async function pondWorld(game: PondGame, fps: number, untilMs: number, sound: boolean): Promise<World> {
  const renderer = await createRenderer(game);
  const hear = listener(game);
  const results: Input[] = [];
  let [frameCount, soundMs, nowMs] = [0, SOUND_INTERVAL_MS, 0];
  return {
    async next({ regions }: CaptureRequest) {
      if (results.length > 0) return results.shift() as Input;
      const ms = Math.round((frameCount * 1000) / fps);
      if (ms >= untilMs) return null;
      if (sound && soundMs <= ms) {
        nowMs = soundMs;
        soundMs += SOUND_INTERVAL_MS;
        return { kind: 'audio', ms: nowMs, levels: hear(nowMs) };
      }
      // The canvas library frees its pixels only when the event loop turns.
      if (frameCount++ % 20 === 0) await new Promise(setImmediate);
      nowMs = ms;
      const patches = regions.map((rect) => {
        let image: ReturnType<typeof renderer.region> | undefined;
        return { rect, pixels: () => (image ??= renderer.region(ms, rect)) };
      });
      return { kind: 'frame', ms, ageMs: 0, frame: new PatchFrame(game.size, patches) };
    },
    perform(action: Action | Stop) {
      if (action.kind === 'stop' || game.settings.angler) return;
      game.act(
        action.kind === 'key'
          ? { type: 'keyDown', ms: nowMs, key: action.key }
          : { ...action, type: 'click', ms: nowMs },
      );
      results.push({ kind: 'actionResult', ms: nowMs, id: action.id, status: 'done' });
    },
  };
}

/** Lets a bot watch an angler land `bites` fish, or fish by itself for `seconds`, and scores it by the arena's labels. */
export async function fish(
  bot: Bot,
  options: PondOptions,
  { fps = 20, sound = false, ...length }: { fps?: number; sound?: boolean } & ({ bites: number } | { seconds: number }),
) {
  const game = new PondGame({ angler: 'bites' in length, ...options });
  const untilMs =
    'bites' in length ? game.linesUntil(length.bites * 15_000)[length.bites].castMs : length.seconds * 1000;
  const events: (BotEvent & { ms: number })[] = [];
  await runLoop(bot, await pondWorld(game, fps, untilMs, sound), {
    observers: [
      {
        onStep({ input, effects }) {
          for (const effect of effects) if (effect.kind === 'event') events.push({ ...effect, ms: input.ms });
        },
      },
    ],
  });
  const labels = exactLabels(game, 0, untilMs)
    .filter(({ field }) => field === 'bite')
    .map((label) => ({ ...label, where: 'the arena' }));
  const bites = events.filter(({ name }) => name === 'bite');
  const delaysMs = labels.flatMap(({ fromMs, toMs }) => {
    const hit = bites.find(({ ms }) => ms >= fromMs && ms < toMs);
    return hit ? hit.ms - fromMs : [];
  });
  return { ...scoreEvents('bite', labels, bites), delaysMs, events, game, record: game.record(untilMs) };
}

/** The `audio` inputs of a recording. */
export function soundIn(recording: string) {
  return [...openRecording(recording).entries()].flatMap((entry) =>
    entry.kind === 'input' && entry.input.kind === 'audio' ? entry.input : [],
  );
}
