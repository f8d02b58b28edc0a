import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { describeError } from '../../core/errors.ts';
import type { Observer } from '../../core/loop.ts';
import { urlWithoutSecrets } from '../../core/secrets.ts';
import { pathInside } from '../../files/paths.ts';
import type { LoadedBot } from '../../host/profile.ts';
import type { FrameStorage } from '../../recording/frame-storage.ts';
import { Recorder } from '../../recording/recorder.ts';
import { type NewManifest, RecordingFiles } from '../../recording/recording-files.ts';
import type { ActionTotals } from '../action-count.ts';
import type { Stage } from '../stage.ts';
import { DiskGuard } from './disk-guard.ts';
import { EventLog } from './event-log.ts';
import { FirstPart } from './first-part.ts';
import { FlightRecorder } from './flight-recorder.ts';
import type { HistoryContext, HistoryWriter } from './history.ts';
import { Incidents } from './incidents.ts';
import { MetricsFile } from './metrics-file.ts';
import { writeSessionConfig } from './session-config.ts';
import { createSessionFolder } from './session-folder.ts';

const RUN_FOLDER = 'run';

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
  stage: Pick<Stage, 'url' | 'desktop' | 'capturing'>;
  clockStartEpochMs: number;
  /** Kept up to date by the run. */
  actions: ActionTotals;
  openHistory?(context: HistoryContext): HistoryWriter;
  /** A script's. */
  memory?: HistoryWriter;
  note(message: string): void;
  /** Something could not be written, so the run must end. */
  fail(reason: string): void;
}

/** All that a live run writes: its recordings, its incidents and its history. */
export class SessionFiles {
  readonly dir: string;
  /** Where the run is kept from its start, if it is. */
  readonly recording: string | null;
  readonly observers: Observer[];
  readonly #disk: DiskGuard;
  readonly #incidents: Incidents;
  readonly #histories: HistoryWriter[];
  readonly #sinks: (FlightRecorder | RecordingFiles | FirstPart)[];
  readonly #writeEnding: (stopReason: string) => void;

  constructor(flags: SessionFlags, context: SessionContext) {
    const { profile, storage, stage, clockStartEpochMs, note, openHistory, memory } = context;
    const { definition, settings, profileHash, bot } = profile;
    const { name, stateVersion } = definition;
    const at = new Date(clockStartEpochMs);
    this.#disk = new DiskGuard(context.fail, note);
    this.dir = createSessionFolder(flags.data, at);
    const origin = { profile: pathInside('.', profile.file.dir) ?? undefined, url: urlWithoutSecrets(stage.url) };
    const manifest: NewManifest = {
      id: randomUUID(),
      source: 'live',
      clockStartEpochMs,
      ...origin,
      desktop: stage.desktop,
      get capture() {
        return stage.capturing;
      },
      bot: { name, stateVersion, profileHash },
    };
    this.#writeEnding = writeSessionConfig(this.dir, { ...flags, ...origin, at, settings, actions: context.actions });

    const history = { sessionDir: this.dir, profile, clockStartEpochMs, note };
    const own = openHistory ? [openHistory(history)] : [];
    this.#histories = [
      ...(memory ? [memory] : []),
      ...own,
      new EventLog(history),
      new MetricsFile(this.dir, name, bot),
    ];
    const flight = new FlightRecorder(this.dir, manifest, flags.flightBudget * 1e6);
    this.recording = flags.record ?? (flags.act && flags.unverified ? join(this.dir, RUN_FOLDER) : null);
    const whole = this.recording === null ? null : new RecordingFiles(this.recording, manifest, flags.force);
    this.#sinks = [
      flight,
      ...(whole ? [flags.record ? whole : new FirstPart(whole, flags.flightBudget * 1e6, note)] : []),
    ];
    this.#incidents = new Incidents(flight, this.dir, flags.flightBudget * 1e6, note);
    this.observers = [
      ...[new Recorder(storage, this.#sinks), this.#incidents].map((journal) => this.#disk.whileWritable(journal)),
      ...this.#histories.map(
        (writer): Observer => ({ onStep: async (step) => void (await this.#disk.attempt(() => writer.onStep(step))) }),
      ),
    ];
  }

  reports(event: string): boolean {
    return this.#histories.some((history) => history.reports?.(event));
  }

  /** Saves the minute before an error that ended the loop. */
  noteError(error: unknown): void {
    this.#incidents.note(`An error ended the run: ${describeError(error)}`);
  }

  async close(stopReason: string): Promise<void> {
    for (const history of this.#histories) history.finish?.();
    if (!this.#disk.journalBroken) await this.#disk.attempt(() => this.#incidents.finish());
    for (const sink of this.#sinks) await this.#disk.attempt(() => sink.close());
    await this.#disk.attempt(() => this.#writeEnding(stopReason));
  }
}
