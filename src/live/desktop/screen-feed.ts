import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import type { Rect } from '../../core/geometry.ts';
import { createImage } from '../../core/image.ts';
import { bandLevels, SOUND_INTERVAL_MS, SOUND_WINDOW } from '../../core/sound.ts';
import { findFfmpeg, passthroughFlags } from '../../recording/ffmpeg.ts';
import { exactReader, FrameLog } from '../../recording/video/output.ts';
import type { Camera, Screenshot } from './desktop.ts';
import { screenInput, soundInput } from './devices.ts';

const SAMPLE_RATE = 48_000;
const NO_DELAY = ['-nostdin', '-hide_banner', '-nostats', '-probesize', '32', '-analyzeduration', '0'];

/** In a group of its own, with no console, ffmpeg outlives a Ctrl-C for as long as the bot needs to wind down. */
const APART = { detached: true, windowsHide: true };

/** A part of the screen, grabbed by ffmpeg for as long as this lives. */
export class ScreenFeed implements Camera {
  /** In pixels, of what ffmpeg grabs before any of it is cut away. It is known by the first picture. */
  sourceWidth: number | undefined;
  readonly #ffmpeg: ChildProcessWithoutNullStreams;
  #newest: Screenshot | null = null;
  #problem: string | null = null;
  #wake = (): void => {};

  constructor(region: Rect, windowId?: number) {
    const { input, filters } = screenInput(region, windowId);
    const program = findFfmpeg();
    const flags = [
      // Each frame keeps the wall clock time of its grab, so that one which waited in a queue is known to be old.
      ...[...NO_DELAY, '-loglevel', 'level+info', '-copyts', '-use_wallclock_as_timestamps', '1', ...input],
      ...['-vf', [...filters, 'settb=1/1000000', 'showinfo=checksum=0'].join(), ...passthroughFlags(program)],
      ...[
        '-enc_time_base',
        '1/1000000',
        '-threads',
        '1',
        '-pix_fmt',
        'rgba',
        '-flush_packets',
        '1',
        '-f',
        'rawvideo',
        'pipe:1',
      ],
    ];
    this.#ffmpeg = spawn(program, flags, APART);
    createInterface({ input: this.#ffmpeg.stderr }).on('line', (line) => {
      const width = /Stream #0:0.*: Video: .*?, (\d+)x\d+/.exec(line)?.[1];
      if (width) this.sourceWidth ??= Number(width);
    });
    void this.#read(region);
  }

  /** The newest picture that has not been handed out yet. */
  async next(): Promise<Screenshot> {
    while (!this.#newest) {
      if (this.#problem !== null) throw new Error(this.#problem);
      await new Promise<void>((wake) => (this.#wake = wake));
    }
    const shot = this.#newest;
    this.#newest = null;
    return shot;
  }

  close(): void {
    this.#ffmpeg.kill('SIGKILL');
  }

  async #read(region: Rect): Promise<void> {
    const log = new FrameLog(this.#ffmpeg.stderr);
    const fill = exactReader(this.#ffmpeg.stdout);
    for (let frame = await log.next(); frame; frame = await log.next()) {
      const image = createImage(region);
      if (!(await fill(image.data))) break;
      this.#newest = { image, takenAt: performance.now() - Math.max(0, Date.now() - frame.microseconds / 1000) };
      this.#wake();
    }
    this.#problem = log.firstError ?? 'ffmpeg ended';
    this.#wake();
  }
}

/** Reports a sound device's levels until it is closed. `ended` gives ffmpeg's complaint if it stopped by itself. */
export function hearDevice(
  device: string,
  onLevels: (levels: number[]) => void,
): { ended: Promise<string>; close(): void } {
  const output = ['-ac', '1', '-ar', String(SAMPLE_RATE), '-flush_packets', '1', '-f', 'f32le', 'pipe:1'];
  const ffmpeg = spawn(findFfmpeg(), [...NO_DELAY, '-loglevel', 'error', ...soundInput(device), ...output], APART);
  const listen = async (): Promise<void> => {
    const fill = exactReader(ffmpeg.stdout);
    const samples = new Float32Array((SAMPLE_RATE * SOUND_INTERVAL_MS) / 1000);
    while (await fill(new Uint8Array(samples.buffer)))
      onLevels(bandLevels(samples.subarray(-SOUND_WINDOW), SAMPLE_RATE));
  };
  const ended = Promise.all([text(ffmpeg.stderr), listen(), once(ffmpeg, 'close')]).then(
    ([log]) => log.trim().split('\n').pop() ?? '',
  );
  return { ended, close: () => ffmpeg.kill('SIGKILL') };
}
