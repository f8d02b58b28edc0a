import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { findFfmpeg } from '../ffmpeg.ts';
import { storedInputFlags } from './decoder.ts';
import { PICTURE_TRACK, refuseVideo } from './probe.ts';

const DISCARDED = 4;

/** One frame of a video as it is stored. */
export interface Packet {
  timeUs: number;
  checksum: number;
  /** False for one that is there only because later frames lean on it. */
  isShown: boolean;
}

export const COPIED_PICTURES = [...PICTURE_TRACK, '-c', 'copy'];

/** Lists a video's frames in their stored order, and decodes none. `copy` is a second output of the same frames. */
export async function listPackets(
  path: string,
  seek: string[] = [],
  copy: string[] = [],
  end: string[] = [],
): Promise<Packet[]> {
  const flags = ['-nostdin', '-v', 'error', '-y', ...seek, ...storedInputFlags(path), ...COPIED_PICTURES];
  const list = [...end, '-f', 'framecrc', 'pipe:1'];
  const child = spawn(findFfmpeg(), [...flags, ...list, ...(copy.length > 0 ? [...end, ...copy] : [])], {
    windowsHide: true,
  });
  const ended = Promise.all([once(child, 'close'), text(child.stderr)]);
  const packets: Packet[] = [];
  let usPerTick = 0;
  for await (const line of createInterface({ input: child.stdout })) {
    const [, ticks, perSecond] = /^#tb 0: (\d+)\/(\d+)/.exec(line) ?? [];
    if (ticks) usPerTick = (1e6 * Number(ticks)) / Number(perSecond);
    if (line.startsWith('#')) continue;
    const [, , pts, , , checksum] = line.split(',');
    const isShown = (Number(/F=(\w+)/.exec(line)?.[1]) & DISCARDED) === 0;
    packets.push({ timeUs: Math.round(Number(pts) * usPerTick), checksum: Number(checksum), isShown });
  }
  const [[code], log] = await ended;
  if (code !== 0 || packets.length === 0) refuseVideo(path, log.split('\n')[0] || 'it has no frames');
  return packets;
}
