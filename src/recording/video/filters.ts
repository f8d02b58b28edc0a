import { execFileSync } from 'node:child_process';
import type { Size } from '../../core/geometry.ts';
import { findFfmpeg, passthroughFlags } from '../ffmpeg.ts';
import type { Colours } from './probe.ts';
import { PICTURE_TRACK } from './probe.ts';

/** The level, in nits, at which HDR video shows a white page (ITU-R BT.2408). */
const PAPER_WHITE_NITS = 203;

export function canMapHdr(): boolean {
  const filters = execFileSync(findFfmpeg(), ['-hide_banner', '-filters'], { encoding: 'utf8', windowsHide: true });
  return / zscale /.test(filters);
}

/** To RGBA of one size, in the colours that a player would show. What is brighter than white in HDR becomes white. */
export function toRgba({ width, height }: Size, { matrix, isHdr }: Colours): string[] {
  const toOrdinary = `zscale=t=linear:npl=${PAPER_WHITE_NITS},format=gbrpf32le,zscale=p=bt709:t=iec61966-2-1,format=gbrp`;
  const scale = `scale=${width}:${height}:in_color_matrix=${matrix}:flags=bicubic+accurate_rnd+full_chroma_int`;
  return [...(isHdr && canMapHdr() ? [toOrdinary] : []), scale, 'format=rgba'];
}

/** Frames are thinned to the first of each slot. The half millisecond undoes the rounding of times such as 33.3. */
export const slotOf = (ms: number, fps: number): number => Math.floor(((ms + 0.5) * fps) / 1000);

/** The same rule for ffmpeg, which then converts no other frame. With `slackUs` it also keeps those in doubt. */
export function keepsSlots(fps: number, firstUs: number, slackUs = 0): string {
  const slot = (pts: string): string => `floor((round((${pts}-(${firstUs}))/1000)+0.5)*${fps}/1000)`;
  return `(isnan(prev_pts)+gt(${slot(`pts+${slackUs}`)},${slot(`prev_pts-${slackUs}`)}))`;
}

/** Raw frames on standard output, each with its line in the log. Times are in microseconds for `select`. */
export function rawFrameFlags(select: string | null, filters: string[]): string[] {
  // Once the log has their times, frames are numbered afresh, as ffmpeg takes two with one time for damage.
  const graph = [
    'settb=1/1000000',
    ...(select ? [`select='${select}'`] : []),
    'showinfo=checksum=0',
    'setpts=N*1000',
    ...filters,
  ];
  return [
    ...[...PICTURE_TRACK, '-vf', graph.join(), ...passthroughFlags(findFfmpeg())],
    ...['-enc_time_base', '1/1000000', '-f', 'rawvideo', 'pipe:1'],
  ];
}
