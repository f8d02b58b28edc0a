import type { Command } from '../core/bot.ts';
import type { LiveOperator, LiveOptions, LiveOutcome } from '../live/run/live.ts';
import type { RecordOptions } from '../live/run/record.ts';
import type { Preview } from '../live/stage.ts';
import { asHttpError, HttpError } from './http.ts';
import { loadPanels, type Panel } from './panels.ts';
import { Run, type RunSnapshot } from './run.ts';

/** Several open pages share one picture of the game. */
const PICTURE_REUSE_MS = 100;

/** Holds the server's one run. */
export class Runs {
  #run: Run | undefined;
  #finished: Promise<void> = Promise.resolve();
  #picture: { ms: number; preview: Promise<Preview> } | undefined;

  snapshot(): RunSnapshot | null {
    return this.#run?.snapshot() ?? null;
  }

  current(): Run {
    if (!this.#run || this.#run.shown.phase === 'ended') throw new HttpError(409, 'Nothing is running.');
    return this.#run;
  }

  /** Returns why it was refused, if it was. */
  command(command: Command | string): string | undefined {
    const { controls } = this.current();
    if (!controls.command) throw new HttpError(409, 'No bot is running.');
    return controls.command(command);
  }

  async picture(): Promise<Uint8Array> {
    if (!this.#picture || performance.now() - this.#picture.ms > PICTURE_REUSE_MS)
      this.#picture = { ms: performance.now(), preview: this.current().controls.preview() };
    return (await this.#picture.preview).jpeg;
  }

  startRecording(options: RecordOptions): void {
    const run = this.#open({ mode: 'recording', profile: options.profile, recording: options.out });
    const work = import('../live/run/record.ts').then(({ record }) =>
      record(options, {
        note: (message) => run.note(message),
        whenReady: () => run.whenReady(),
        calledOff: run.calledOff,
        started: (stop, preview) => run.begin({ stop, preview }),
        progress: (recorded) => Object.assign(run.shown, { recorded, elapsedMs: recorded.durationMs }),
      }),
    );
    this.#follow(
      run,
      work.then(({ failure }) => ({ stopReason: failure ?? 'the recording is saved', failed: failure !== null })),
    );
  }

  /** With a `terminal`, both it and the page see and steer the run. */
  startLive(options: LiveOptions, terminal?: LiveOperator): Promise<LiveOutcome> {
    const mode = options.act ? 'acting' : 'watching';
    const run = this.#open({
      mode,
      profile: options.profile,
      recording: options.record,
      unverified: options.act && options.unverified,
    });
    const panels: Panel[] = [];
    const operator: LiveOperator = {
      note(message) {
        run.note(message);
        terminal?.note(message);
      },
      whenReady: () => Promise.race([run.whenReady(), ...(terminal ? [terminal.whenReady()] : [])]),
      calledOff: run.calledOff,
      resources(now) {
        run.shown.resources = now;
        terminal?.resources(now);
      },
      started(live) {
        run.begin(live, panels);
        const other = terminal?.started(live);
        return {
          onStep(step) {
            run.onStep(step);
            return other?.onStep?.(step);
          },
        };
      },
    };
    const work = import('../live/run/live.ts').then(async ({ runLive }) => {
      panels.push(...(await loadPanels()));
      return runLive(options, operator);
    });
    this.#follow(run, work);
    return work;
  }

  finish(): Promise<void> {
    this.#run?.stop();
    return this.#finished;
  }

  #open(start: Pick<RunSnapshot, 'mode' | 'profile' | 'recording' | 'unverified'>): Run {
    if (this.#run && this.#run.shown.phase !== 'ended') throw new HttpError(409, 'A run is going.\nStop it first.');
    this.#run = new Run({ ...start, id: (this.#run?.shown.id ?? 0) + 1 });
    return this.#run;
  }

  #follow(run: Run, work: Promise<Pick<LiveOutcome, 'stopReason' | 'failed'>>): void {
    this.#finished = work.then(
      ({ stopReason, failed }) => run.end(stopReason, failed),
      (error) => run.end(asHttpError(error).message, run.shown.phase !== 'stopping'),
    );
  }
}
