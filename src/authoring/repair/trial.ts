// Replays a script, as it is or with mends, and notes what it found and what it was waiting for.
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, parse, resolve } from 'node:path';
import type { WordReader } from '../../api/words.ts';
import { isAction } from '../../core/actions.ts';
import type { Bot, ScriptProgress, Value } from '../../core/bot.ts';
import type { Frame } from '../../core/frame.ts';
import type { Rect } from '../../core/geometry.ts';
import type { LabelledRecording } from '../../gate/find.ts';
import type { ScriptFailure } from '../../gate/play/verdict.ts';
import { replayAndScore } from '../../gate/replay.ts';
import { loadBot } from '../../host/load-bot.ts';
import type { LoadedBot } from '../../host/profile.ts';
import { isRecording } from '../../recording/manifest.ts';
import { encodePng } from '../../vision/image-file.ts';
import type { Edit } from './mends.ts';

/** Where a locator was last found before an action. */
export interface Use {
  region: Rect;
  value: Value;
  frame: Frame;
}

export interface Trial {
  failure: ScriptFailure | null;
  /** Null on footage with no steps or labels. */
  accuracy: number | null;
  /** The wait that the script was in when it failed or was cut off, and the last frame that it got. */
  stuck: { wait: ScriptProgress; frame: Frame } | null;
  uses: Map<string, Use[]>;
  /** The locators that it acted on. */
  pressed: Set<string>;
}

export async function trialOn(
  { bot, definition }: LoadedBot,
  { recording, labels }: LabelledRecording,
): Promise<Trial> {
  const script = bot.script as NonNullable<Bot['script']>;
  const [uses, lately, pressed] = [new Map<string, Use[]>(), new Map<string, Use>(), new Set<string>()];
  let frame: Frame | undefined;
  let [last, longest] = [null as Trial['stuck'], { stuck: null as Trial['stuck'], ms: 0 }];
  const byLine = new Map<string | null, Trial['stuck']>();
  const keepUses = (): void => {
    for (const [name, use] of lately) {
      // One frame serves as the picture of them all.
      const earlier = uses.get(name) ?? [];
      uses.set(name, [...earlier, { ...use, frame: earlier[0]?.frame ?? use.frame }]);
    }
    lately.clear();
  };
  const watched: Bot = {
    ...bot,
    see(sight) {
      frame = sight.frame;
      return bot.see(sight);
    },
    step(state, input) {
      const wait = script.progress(state);
      if (wait.want && !wait.end && frame) last = { wait, frame };
      if (last?.wait === wait) byLine.set(wait.line, last);
      if (last?.wait === wait && wait.locators.length > 0 && input.ms - wait.sinceMs > longest.ms)
        longest = { stuck: last, ms: input.ms - wait.sinceMs };
      for (const [name, { value, region }] of Object.entries(input.kind === 'frame' ? input.readings : {}))
        if (value !== null && frame) lately.set(name, { region, value, frame });
      const next = bot.step(state, input);
      if (!next.effects.some(isAction)) return next;
      for (const name of wait.locators) pressed.add(name);
      keepUses();
      return next;
    },
  };
  const { script: verdict, score } = await replayAndScore(recording, watched, { identity: definition, labels });
  keepUses();
  // The script may have gone on after its time-out, with another task.
  const stuck = verdict?.by ? (byLine.get(verdict.failure?.line ?? null) ?? last) : longest.stuck;
  return { failure: verdict?.failure ?? null, accuracy: score?.accuracy ?? null, stuck, uses, pressed };
}

const foldersAbove = (path: string): string[] =>
  dirname(path) === path ? [path] : [path, ...foldersAbove(dirname(path))];

/** Does `work` with the mended script, in a copy, so that nothing of the user's changes before their yes. */
export async function withMended<Result>(
  { file, module }: LoadedBot,
  { sources, pictures }: Edit,
  words: WordReader,
  work: (mended: LoadedBot) => Promise<Result>,
): Promise<Result> {
  const [root, home] = [mkdtempSync(join(tmpdir(), 'reelbot-repair-')), resolve(file.dir)];
  // Each file lies as deep as the original, so that its imports still hold.
  const copyOf = (path: string): string => join(root, resolve(path).slice(parse(resolve(path)).root.length));
  const isNeeded = (path: string): boolean =>
    path === home || !(/^(\.|node_modules$)/.test(basename(path)) || isRecording(path));
  try {
    for (const path of [home, ...(module?.files() ?? []).filter((path) => !path.includes('node_modules'))])
      cpSync(path, copyOf(path), { recursive: true, dereference: true, filter: isNeeded });
    for (const packages of foldersAbove(home).map((folder) => join(folder, 'node_modules'))) {
      mkdirSync(dirname(copyOf(packages)), { recursive: true });
      if (existsSync(packages)) symlinkSync(packages, copyOf(packages), 'junction');
    }
    for (const { path, after } of sources) writeFileSync(copyOf(path), after);
    for (const [name, picture] of pictures) writeFileSync(join(copyOf(home), name), await encodePng(picture));
    const mended = await loadBot(copyOf(home), { words });
    return await work(mended).finally(mended.close);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
