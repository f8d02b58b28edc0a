import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../core/errors.ts';
import { hashFiles } from '../../files/hash.ts';
import type { VideoManifest } from '../manifest.ts';
import type { Recording } from '../recording.ts';
import { seekFlags } from './decoder.ts';
import { COPIED_PICTURES, listPackets } from './packets.ts';
import { timeIn, VideoTrack } from './track.ts';

/** The last frames may lean on some that are shown after them. */
const TAIL_US = 1e6;
const LEADS_US = [0.2e6, 15e6, Number.POSITIVE_INFINITY];

/** Copies the part of a compact recording's video that a span needs into `dir`, and gives its entry for the manifest. */
export async function cutVideo(
  recording: Recording,
  dir: string,
  fromMs: number,
  toMs: number,
): Promise<VideoManifest> {
  const [source, track] = [recording.manifest.video as VideoManifest, recording.video as VideoTrack];
  const times: number[] = [];
  for (const { ms, stored } of recording.storedFrames(recording.positionBefore(fromMs))) {
    if (ms > toMs) break;
    if (ms >= fromMs) times.push(timeIn(stored.parts[0].payload));
  }
  const { size } = recording.frameAt(fromMs).stored;
  const damage = await track.damage();
  if (damage) throw damage;
  const checksums = await track.checksums(times, size);
  const path = join(dir, source.file);
  const end = ['-to', `${times[times.length - 1] + source.shiftUs + TAIL_US}us`];
  const copy = [...COPIED_PICTURES, '-avoid_negative_ts', 'make_zero', `file:${resolve(path)}`];
  for (const leadUs of LEADS_US) {
    const [was] = await listPackets(track.path, seekFlags(times[0] + source.shiftUs - leadUs), copy, end);
    const [is] = await listPackets(path);
    const cut = {
      ...source,
      checksums,
      shiftUs: source.shiftUs + is.timeUs - was.timeUs,
      hash: await hashFiles([path]),
    };
    const found = await new VideoTrack(dir, cut).checksums(times, size).catch(() => null);
    if (isDeepStrictEqual(found, checksums)) return cut;
  }
  throw new InputError(track.path, 'no part of it decodes as the whole does', { kind: 'importFrames', purpose: 'cut' });
}
