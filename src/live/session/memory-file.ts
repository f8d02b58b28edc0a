import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { z } from 'zod';
import type { ScriptHooks, ScriptMemory } from '../../core/bot.ts';
import { InputError } from '../../core/errors.ts';
import type { Step } from '../../core/loop.ts';
import { newestOf, writeJsonDurably } from '../../files/durable.ts';
import { keepFolderOutOfGit } from '../../files/git.ts';
import { readJson } from '../../files/json.ts';
import { checkShape } from '../../files/schema.ts';
import { refuseNewerVersion } from '../../files/version.ts';
import { hasProfile } from '../../profile/profile.ts';
import { takeLock } from '../../recording/writer-lock.ts';
import type { HistoryWriter } from './history.ts';

const MEMORY_VERSION = 1;

const memorySchema = z.strictObject({
  version: z.literal(MEMORY_VERSION),
  /** The profile's folder, counted from the data folder. */
  profile: z.string(),
  values: z.record(z.string(), z.json()),
  tasks: z.record(
    z.string(),
    z.strictObject({ epochMs: z.int(), utcOffsetMinutes: z.number().min(-1440).max(1440), tookMs: z.int().min(0) }),
  ),
});

/** Starting afresh would repeat the day's tasks, so a damaged file is left for the user to judge. */
function unlessDamaged<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const nextStep =
      'Mend it, or restore it from a copy. If you delete it, the script forgets all, and every task is due at once.';
    throw new InputError(error.where, `the script's memory is damaged: ${error.problem}`, nextStep);
  }
}

export function readMemory(path: string): z.output<typeof memorySchema> {
  const content = unlessDamaged(() => readJson(path));
  refuseNewerVersion(path, content, 'memory', MEMORY_VERSION);
  return unlessDamaged(() => checkShape(path, memorySchema, content));
}

/** Keeps a script's memory and its tasks' times between runs. A run that only watches reads them, and changes nothing. */
export class MemoryFile implements HistoryWriter {
  readonly path: string;
  readonly atStart: ScriptMemory = { values: {}, tasks: {} };
  readonly #profile: string;
  readonly #script: Pick<ScriptHooks, 'memory'>;
  readonly #acts: boolean;
  #written: ScriptMemory | undefined;
  #unlock: (() => void) | undefined;

  constructor(dataDir: string, profileDir: string, script: Pick<ScriptHooks, 'memory' | 'tasks'>, acts = false) {
    this.path = join(dataDir, '.memory', basename(resolve(profileDir)), 'memory.json');
    this.#profile = relative(dataDir, profileDir).replaceAll('\\', '/');
    this.#script = script;
    this.#acts = acts;
    // A script with `play` may never use its memory, and two of those can run side by side.
    if (acts && (script.tasks.length > 0 || existsSync(this.path))) this.#lock();
    if (!existsSync(this.path)) return;
    try {
      const { profile, values, tasks } = readMemory(newestOf(this.path));
      const owner = resolve(dataDir, profile);
      if (hasProfile(owner) && realpathSync(owner) !== realpathSync(profileDir))
        throw new InputError(
          this.path,
          `this is the memory of ${owner}`,
          'Give this profile another --data, or rename its folder.',
        );
      this.atStart = { values, tasks };
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** It comes before the step's action is sent, so what a script sets before a click is never lost after it. */
  onStep({ input, state }: Step): void {
    const memory = this.#script.memory(state);
    if (input.kind === 'memory') this.#written = memory;
    if (!this.#acts || !this.#written || memory === this.#written) return;
    this.#written = memory;
    this.#lock();
    writeJsonDurably(this.path, { version: MEMORY_VERSION, profile: this.#profile, ...memory });
  }

  close(): void {
    this.#unlock?.();
    this.#unlock = undefined;
  }

  #lock(): void {
    if (this.#unlock) return;
    const dir = dirname(this.path);
    mkdirSync(dir, { recursive: true });
    this.#unlock = takeLock(
      dir,
      'another run of this script is using this memory, and the two would do each task twice',
    );
    keepFolderOutOfGit(dir);
  }
}
