import { BAND_COUNT, bandLevels, SILENCE_DB, SOUND_INTERVAL_MS, SOUND_WINDOW } from '../../../core/sound.ts';

type Report = (levels: number[]) => unknown;

const LISTENER = Symbol.for('reelbot.soundTap');

/** One analyser for each context that plays to the speakers. It is a dead end, so the page sounds as it did. */
const analysers = new Map<BaseAudioContext, AnalyserNode>();

function analyserOf(context: BaseAudioContext): AnalyserNode {
  const analyser = analysers.get(context) ?? new AnalyserNode(context, { fftSize: SOUND_WINDOW });
  analysers.set(context, analyser);
  return analyser;
}

const isSpeaker = (node: unknown): node is AudioDestinationNode =>
  node instanceof AudioDestinationNode && node.context instanceof AudioContext;

/** Web Audio has no way to read a destination, so whatever is connected to one is connected to an analyser too. */
function tapWebAudio(): void {
  for (const method of ['connect', 'disconnect'] as const) {
    const original = AudioNode.prototype[method] as (...args: unknown[]) => unknown;
    Object.assign(AudioNode.prototype, {
      [method](this: AudioNode, ...args: unknown[]): unknown {
        const result = original.apply(this, args);
        try {
          if (isSpeaker(args[0])) original.call(this, analyserOf(this.context), ...args.slice(1, 2));
        } catch {
          // A node that was connected before the tap has no analyser to leave.
        }
        return result;
      },
    });
  }
}

/**
 * A loaded page may have joined its mixer to the speakers before the tap came, and Web Audio cannot be asked. So a node
 * that is fed, and that has not been seen to feed anything, is taken to lead to the speakers.
 */
function tapLooseEnds(): void {
  const connect = AudioNode.prototype.connect as (...args: unknown[]) => unknown;
  const [looseEnds, feeding] = [new WeakSet<AudioNode>(), new WeakSet<AudioNode>()];
  Object.assign(AudioNode.prototype, {
    connect(this: AudioNode, ...args: unknown[]): unknown {
      const [target] = args;
      if (target === analysers.get(this.context) || !(this.context instanceof AudioContext))
        return connect.apply(this, args);
      feeding.add(this);
      try {
        if (looseEnds.delete(this)) this.disconnect(analyserOf(this.context));
      } catch {
        // The game has already disconnected it from everything.
      }
      const result = connect.apply(this, args);
      if (target instanceof AudioNode && !isSpeaker(target) && target.numberOfOutputs > 0 && !feeding.has(target)) {
        looseEnds.add(target);
        connect.call(target, analyserOf(this.context));
      }
      return result;
    },
  });
}

function tapMediaElements(): void {
  const tapped = new WeakSet<HTMLMediaElement>();
  let context: AudioContext | undefined;
  const listen = (element: HTMLMediaElement & { captureStream?(): MediaStream }): void => {
    if (tapped.has(element)) return;
    try {
      const stream = element.captureStream?.();
      for (const track of stream?.getVideoTracks() ?? []) track.stop();
      if (!stream?.getAudioTracks().length) return;
      context ??= new AudioContext();
      void context.resume();
      const volume = new GainNode(context);
      const follow = (): void => {
        volume.gain.value = element.muted ? 0 : element.volume;
      };
      follow();
      context.createMediaStreamSource(stream).connect(volume).connect(analyserOf(context));
      tapped.add(element);
      const ended = new AbortController();
      const end = (): void => {
        ended.abort();
        volume.disconnect();
        for (const track of stream.getTracks()) track.stop();
        tapped.delete(element);
      };
      element.addEventListener('volumechange', follow, { signal: ended.signal });
      for (const event of ['pause', 'emptied']) element.addEventListener(event, end, { signal: ended.signal });
    } catch {
      // Media from another origin may not be read, and stays unheard.
    }
  };
  const onPlaying = ({ target }: Event): void => {
    if (target instanceof HTMLMediaElement) listen(target);
  };
  addEventListener('playing', onPlaying, { capture: true });
  // An element that is not in the document sends its events nowhere else.
  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = function (this: HTMLMediaElement): Promise<void> {
    this.addEventListener('playing', onPlaying);
    return play.call(this);
  };
  for (const element of document.querySelectorAll<HTMLMediaElement>('audio, video'))
    if (!element.paused) listen(element);
}

function measure(samples: Float32Array<ArrayBuffer>): number[] {
  let loudest: number[] = new Array(BAND_COUNT).fill(SILENCE_DB);
  for (const [context, analyser] of analysers) {
    if (context.state === 'closed') analysers.delete(context);
    if (context.state !== 'running') continue;
    analyser.getFloatTimeDomainData(samples);
    loudest = bandLevels(samples, context.sampleRate).map((level, band) => Math.max(level, loudest[band]));
  }
  return loudest;
}

/** Reports this frame's band levels, from the time that it first plays anything. `late` is after its scripts ran. */
export function install(report: Report, late: boolean): void {
  const tapped = window as unknown as Record<symbol, Report>;
  const isFirst = !(LISTENER in tapped);
  // A later run on the same page takes over the tap that is there.
  tapped[LISTENER] = report;
  if (!isFirst) return;
  tapWebAudio();
  if (late) tapLooseEnds();
  tapMediaElements();
  const samples = new Float32Array(SOUND_WINDOW);
  setInterval(() => analysers.size > 0 && tapped[LISTENER](measure(samples)), SOUND_INTERVAL_MS);
}
