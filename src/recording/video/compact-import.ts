import { constants, statSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { PatchFrame } from '../../core/frame.ts';
import { hashFiles } from '../../files/hash.ts';
import type { ImportOptions } from '../import-options.ts';
import type { VideoManifest } from '../manifest.ts';
import type { RecordingSummary } from '../recorder.ts';
import { Recorder } from '../recorder.ts';
import type { NewManifest, RecordingSink } from '../recording-files.ts';
import { RecordingFiles } from '../recording-files.ts';
import { CONTAINERS, SAME_TIME_US } from './decoder.ts';
import { slotOf } from './filters.ts';
import { HDR_LAYOUT } from './hdr.ts';
import type { Packet } from './packets.ts';
import { listPackets } from './packets.ts';
import type { VideoFacts } from './probe.ts';
import { VideoSound } from './sound.ts';
import { VideoIndex } from './storage.ts';
import { VideoTrack } from './track.ts';

const LINES_A_WRITE = 2000;

/** An hour has a few hundred thousand short lines, and a draft need not outlast a crash. */
function inBatches(sink: RecordingSink): RecordingSink & { flush(): void } {
  const [lines, records]: [string[], Uint8Array[]] = [[], []];
  const flush = (): void => sink.append(lines.splice(0).join(''), Buffer.concat(records.splice(0)));
  return {
    flush,
    append(line, record) {
      if (record) records.push(record);
      if (lines.push(String(line)) === LINES_A_WRITE) flush();
    },
  };
}

function manifestFor(source: string, facts: VideoFacts, fps: number | undefined): VideoManifest {
  const { container, pixelFormat, matrix, isFullRange, hdr, firstUs } = facts;
  const ending = CONTAINERS[container.split(',')[0]];
  if (!ending) {
    const cause = `only MP4, MOV, MKV, WebM, FLV and TS can be kept compact, and this is ${container}`;
    throw new InputError(source, cause, { kind: 'importFrames' });
  }
  const layout = hdr ? HDR_LAYOUT : pixelFormat === 'yuv420p' || pixelFormat === 'yuvj420p' ? pixelFormat : 'rgba';
  const thinning = fps ? { fps, firstUs } : undefined;
  return {
    file: `video.${ending}`,
    layout,
    matrix,
    isFullRange,
    hdr,
    bitexact: true,
    shiftUs: 0,
    thinning,
    checksums: {},
  };
}

/** In the order in which they are shown. Of two with one time, a decoder can be asked only for the first. */
function keptOf(packets: Packet[], firstUs: number, fps: number | undefined): (Packet & { ms: number })[] {
  const shown = packets
    .filter(({ isShown, timeUs }) => isShown && timeUs >= firstUs - SAME_TIME_US)
    .sort((a, b) => a.timeUs - b.timeUs)
    .map((packet) => ({ ...packet, ms: Math.max(0, Math.round((packet.timeUs - firstUs) / 1000)) }));
  return shown.filter(({ ms, timeUs }, at) => {
    const before = shown[at - 1];
    return !before || (timeUs - before.timeUs > 2 * SAME_TIME_US && (!fps || slotOf(ms, fps) > slotOf(before.ms, fps)));
  });
}

/** Copies a video into `draft` as it is, with a journal that says where each frame lies in it. */
export async function writeCompact(
  source: string,
  facts: VideoFacts,
  draft: string,
  options: ImportOptions,
): Promise<RecordingSummary> {
  const video = manifestFor(source, facts, options.fps);
  const manifest: NewManifest = { id: 'unfinished', source: 'import', profile: options.profile, video };
  const files = new RecordingFiles(draft, manifest);
  const sound = new VideoSound(source, facts);
  const copied = copyFile(source, join(draft, video.file), constants.COPYFILE_FICLONE);
  const hashed = hashFiles([source]);
  const settled = Promise.allSettled([copied, hashed]);
  try {
    const frames = keptOf(await listPackets(source), facts.firstUs, options.fps);
    const times = frames.map(({ timeUs }) => timeUs);
    const [index, sink, frame] = [new VideoIndex(), inBatches(files), new PatchFrame(facts.size, [])];
    const recorder: Recorder = new Recorder(
      { store: () => index.add(facts.size, times[recorder.frameCount]), keyframe: () => index.keyframe() },
      [sink],
    );
    const write = async (): Promise<void> => {
      for (const { ms, checksum } of frames) {
        for await (const input of sound.until(ms)) await recorder.onInput(input);
        await recorder.onInput({ kind: 'frame', ms, ageMs: 0, frame, mark: checksum });
        options.onProgress?.(recorder.frameCount, recorder.frameCount / frames.length);
      }
      sink.flush();
    };
    const checked = copied.then(() => new VideoTrack(draft, video).checksums(times, facts.size));
    const written = write();
    await Promise.allSettled([checked, written]);
    [video.checksums] = await Promise.all([checked, written]);
    manifest.id = await hashed;
    video.hash = manifest.id;
    return {
      frameCount: frames.length,
      lossyFrames: 0,
      durationMs: recorder.durationMs,
      bytes: files.bytesWritten + statSync(source).size,
    };
  } finally {
    await settled;
    sound.close();
    files.close();
  }
}
