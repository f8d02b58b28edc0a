import { execFileSync } from 'node:child_process';
import type { Size } from '../../core/geometry.ts';
import { findFfmpeg, passthroughFlags } from '../ffmpeg.ts';
import type { VideoManifest } from '../manifest.ts';
import { PAPER_WHITE_NITS } from './hdr.ts';
import { PICTURE_TRACK } from './probe.ts';
import type { Layout } from './yuv-picture.ts';

const VERSION_3_HDR = `zscale=t=linear:npl=${PAPER_WHITE_NITS},format=gbrpf32le,zscale=p=bt709:t=iec61966-2-1,format=gbrp`;

function hasZscale(): boolean {
  const filters = execFileSync(findFfmpeg(), ['-hide_banner', '-filters'], { encoding: 'utf8', windowsHide: true });
  return / zscale /.test(filters);
}

/** To one size and layout. A compact recording must always be decoded as it was when it was made. */
export function toLayout(
  { width, height }: Size,
  { layout, matrix, isFullRange, hdr, isHdr, bitexact }: Layout & Pick<VideoManifest, 'isHdr' | 'bitexact'>,
): string[] {
  const scale = `scale=${width}:${height}`;
  if (layout === 'rgba') {
    const flags = `bicubic+accurate_rnd+full_chroma_int${bitexact ? '+bitexact' : ''}`;
    return [
      ...(isHdr && hasZscale() ? [VERSION_3_HDR] : []),
      `${scale}:in_color_matrix=${matrix}:flags=${flags}`,
      'format=rgba',
    ];
  }
  const range = hdr ? `:out_range=${isFullRange ? 'pc' : 'tv'}` : '';
  return [`${scale}${range}${bitexact ? ':flags=bicubic+accurate_rnd+bitexact' : ''}`, `format=${layout}`];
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
