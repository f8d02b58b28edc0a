import { resolve } from 'node:path';
import { PageWriter, readCache, readPages, writeCache } from '../files/cache.ts';
import { PackedList } from '../files/packed-list.ts';
import type { LoadedBot } from '../host/profile.ts';
import { isActionField, type Label } from '../recording/labels.ts';
import type { Recording } from '../recording/recording.ts';
import { hasSteps } from './play/read-play.ts';
import { type Replayed, type ReplayOptions, replay } from './replay.ts';
import { askedLabels, type Moment, type OnFrame } from './transcript.ts';

interface Entry extends Replayed {
  /** The bot broke a rule, and only a new replay can warn of that. */
  hasWarnings: boolean;
}

/** A bot gives each kind of warning once, so its later replays may have lost one. */
const warned = new WeakSet<LoadedBot>();

/** Names all that a replay depends on, or is null where that cannot be known. */
function keyOf(recording: Recording, loaded: LoadedBot, labels: Label[]): unknown[] | null {
  const { bot, module, fingerprint, profileHash, settings } = loaded;
  if (module?.readsEnvironment || recording.stamp === null) return null;
  const spans = askedLabels(bot, labels).map(({ field, fromMs, toMs }) => [field, fromMs, toMs]);
  // Action labels decide which steps a script is held to.
  const actions = (bot.script ? labels : [])
    .filter(({ field }) => isActionField(field))
    .map(({ field, fromMs, toMs, value, source }) => [field, fromMs, toMs, value, source]);
  return [resolve(recording.dir), recording.stamp, profileHash, fingerprint, settings, spans, actions];
}

/** One bot's replay of one recording, and its entry in the cache. Whichever of the gate and the UI makes it, both read it. */
export class CachedReplay {
  /** Null if nothing is to be kept. */
  readonly key: unknown;
  readonly #recording: Recording;
  readonly #loaded: LoadedBot;
  readonly #labels: Label[];
  readonly #verify: boolean;
  /** Verifying only watches this replay, so it is done for whoever reads the entry next. */
  readonly #verifiesInPassing: boolean;
  #entry: Entry | undefined;

  constructor(recording: Recording, loaded: LoadedBot, labels: Label[], options: { verify: boolean; cache: boolean }) {
    this.#recording = recording;
    this.#loaded = loaded;
    this.#labels = labels;
    const isLiveRun = recording.manifest.bot !== undefined;
    const runsAsLive = isLiveRun && !hasSteps(recording, loaded.bot, labels);
    this.#verify = options.verify && isLiveRun;
    const key = options.cache ? keyOf(recording, loaded, labels) : null;
    // To be verified, a run that took up a changed profile goes on from its stored state, which makes another replay.
    this.key = key && [...key, runsAsLive && recording.wasReloaded && this.#verify];
    this.#verifiesInPassing = key !== null && runsAsLive && !recording.wasReloaded;
  }

  /** Takes up the entry, if there is one that can stand for a replay with its warnings. */
  recall(): boolean {
    const entry = readCache<Entry>(this.key);
    this.#entry = entry?.hasWarnings ? undefined : entry;
    return this.#entry !== undefined;
  }

  /** Takes up the entry only if each frame's moment is still kept with it. */
  recallMoments(): { moments: PackedList<Moment>; transcript: Replayed['transcript'] } | null {
    const pages = readPages(this.key);
    this.#entry = pages && readCache<Entry>(this.key);
    return this.#entry ? { moments: new PackedList(pages), transcript: this.#entry.transcript } : null;
  }

  /** Replays, unless the entry was taken up. */
  async get(watchers: Pick<ReplayOptions, 'observers' | 'onFrame'> = {}): Promise<Replayed> {
    let entry = this.#entry ?? this.#keep(await this.#replay(watchers));
    if (this.#verify && !entry.verification) {
      // A script that was held to its steps is verified by a replay that does not wait for it.
      const { bot, definition: identity } = this.#loaded;
      const options = { identity, stepLabels: null, verify: true, observers: watchers.observers };
      const { verification } = await replay(this.#recording, bot, options);
      entry = this.#keep({ ...entry, verification });
    }
    const { hasWarnings: _, ...replayed } = entry;
    return this.#verify ? replayed : { ...replayed, verification: null };
  }

  async #replay({ observers, onFrame }: Pick<ReplayOptions, 'observers' | 'onFrame'>): Promise<Replayed> {
    // Moments go to disk as they come, so that long footage takes no more memory for them.
    const file = this.key === null ? null : new PageWriter(this.key);
    let moments = file && new PackedList<Moment>((page) => file.add(page));
    const { bot, definition: identity } = this.#loaded;
    const keepMoment: OnFrame = ({ readings, state }, soFar) => {
      const moment = { readings, state, ...(bot.script && { view: bot.view?.(state), status: bot.status?.(state) }) };
      try {
        moments?.push(moment);
      } catch {
        // A reading's `detail` may not be JSON. That is nothing to the gate, and the UI tells of it when it replays.
        file?.discard();
        moments = null;
      }
      onFrame?.(moment, soFar);
    };
    try {
      const replayed = await replay(this.#recording, bot, {
        identity,
        labels: this.#labels,
        verify: this.#verify || this.#verifiesInPassing,
        observers,
        onFrame: file || onFrame ? keepMoment : undefined,
      });
      moments?.end();
      file?.finish();
      return replayed;
    } finally {
      file?.discard();
    }
  }

  #keep(replayed: Replayed & Partial<Entry>): Entry {
    if (this.#loaded.warnings.length > 0) warned.add(this.#loaded);
    const entry = { ...replayed, hasWarnings: replayed.hasWarnings || warned.has(this.#loaded) };
    writeCache(this.key, entry);
    return entry;
  }
}
