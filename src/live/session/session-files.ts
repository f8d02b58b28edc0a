import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { describeError, errorCode } from '../../core/errors.ts';
import type { Observer } from '../../core/loop.ts';
import { urlWithoutSecrets } from '../../core/secrets.ts';
import { writeJsonDurably } from '../../files/durable.ts';
import type { LoadedBot } from '../../host/load-bot.ts';
import { OutcomeWriter } from '../../kits/monitor/outcome-files.ts';
import type { TablesSettings } from '../../kits/tables/bot/settings.ts';
import { HISTORY_VERSION, SESSION_CONFIG_FILE } from '../../kits/tables/history/files.ts';
import { TableHistoryWriter } from '../../kits/tables/history/writer.ts';
import { pathInside, shareableSettings } from '../../profile/profile.ts';
import type { FrameStorage } from '../../recording/frame-storage.ts';
import { Recorder } from '../../recording/recorder.ts';
import { type NewManifest, RecordingFiles } from '../../recording/recording-files.ts';
import type { Stage } from '../stage.ts';
import { FlightRecorder } from './flight-recorder.ts';
import { Incidents } from './incidents.ts';
import { MetricsFile } from './metrics-file.ts';
import { createSessionFolder } from './session-folder.ts';

export interface SessionFlags {
  data: string;
  record?: string;
  force?: boolean;
  act?: boolean;
  unverified?: boolean;
  /** In megabytes. */
  flightBudget: number;
}

export interface SessionContext {
  profile: LoadedBot;
  storage: FrameStorage;
  stage: Pick<Stage, 'url' | 'capturing'>;
  clockStartEpochMs: number;
  note(message: string): void;
  /** Something could not be written, so the run must end. */
  fail(reason: string): void;
}

/** All that a live run writes: its recordings, its incidents and its round history. */
export class SessionFiles {
  readonly dir: string;
  readonly observers: Observer[];
  readonly #context: SessionContext;
  readonly #config: object;
  readonly #incidents: Incidents;
  readonly #history: TableHistoryWriter | null;
  readonly #sinks: (FlightRecorder | RecordingFiles)[];
  #journalBroken = false;

  constructor(flags: SessionFlags, context: SessionContext) {
    const { profile, storage, clockStartEpochMs, note } = context;
    const { name, stateVersion } = profile.definition;
    const start = new Date(clockStartEpochMs);
    this.#context = context;
    this.dir = createSessionFolder(flags.data, start);
    const manifest: NewManifest = {
      id: randomUUID(),
      source: 'live',
      clockStartEpochMs,
      profile: pathInside('.', profile.file.dir) ?? undefined,
      url: urlWithoutSecrets(context.stage.url),
      get capture() {
        return context.stage.capturing;
      },
      bot: { name, stateVersion },
    };
    this.#config = {
      version: HISTORY_VERSION,
      session_start: start.toISOString(),
      mode: flags.act ? 'act' : 'watch',
      unverified: Boolean(flags.act && flags.unverified),
      profile: manifest.profile ?? null,
      settings: shareableSettings({ ...profile.settings, page: { ...profile.settings.page, url: manifest.url } }),
    };
    writeJsonDurably(join(this.dir, SESSION_CONFIG_FILE), this.#config);

    const settings = profile.settings as unknown as TablesSettings;
    this.#history = name === 'tables' ? new TableHistoryWriter(this.dir, settings, clockStartEpochMs, note) : null;
    const flight = new FlightRecorder(this.dir, manifest, flags.flightBudget * 1e6);
    this.#sinks = [flight, ...(flags.record ? [new RecordingFiles(flags.record, manifest, flags.force)] : [])];
    this.#incidents = new Incidents(flight, this.dir, flags.flightBudget * 1e6, note);
    const journals = [new Recorder(storage, this.#sinks), this.#incidents].map((journal) =>
      this.#whileWritable(journal),
    );
    const history = name === 'monitor' ? new OutcomeWriter(this.dir, clockStartEpochMs, note) : this.#history;
    const summaries = [history, new MetricsFile(this.dir, name, profile.bot)].map(
      (writer): Observer => ({ onStep: async (step) => void (await this.#attempt(() => writer?.onStep(step))) }),
    );
    this.observers = [...journals, ...summaries];
  }

  /** Saves the minute before an error that ended the loop. */
  noteError(error: unknown): void {
    this.#incidents.note(`An error ended the run: ${describeError(error)}`);
  }

  async close(stopReason: string): Promise<void> {
    const ending = { session_end: new Date().toISOString(), stop_reason: stopReason };
    this.#history?.finish();
    if (!this.#journalBroken) await this.#attempt(() => this.#incidents.finish());
    for (const sink of this.#sinks) await this.#attempt(() => sink.close());
    await this.#attempt(() => writeJsonDurably(join(this.dir, SESSION_CONFIG_FILE), { ...this.#config, ...ending }));
  }

  /** After one failed write a journal gets no more, so that it ends in a cut and not in a gap. */
  #whileWritable(journal: Required<Observer>): Observer {
    const write = async (work: () => void | Promise<void>): Promise<void> => {
      this.#journalBroken ||= !(await this.#attempt(work));
    };
    return {
      onInput: (input) => write(() => journal.onInput(input)),
      onStep: (step) => write(() => journal.onStep(step)),
    };
  }

  /** A disk that refuses stops the bot, which goes on running just long enough to cancel what it has open. */
  async #attempt(write: () => void | Promise<void>): Promise<boolean> {
    try {
      await write();
      return true;
    } catch (error) {
      const code = errorCode(error);
      if (!code?.match(/^E[A-Z]+$/)) throw error;
      const full = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code);
      this.#context.fail(
        full
          ? 'the disk is full; free some space and start again'
          : `a file could not be written (${describeError(error)})`,
      );
      return false;
    }
  }
}
