import { formatSize, type Rect } from '../../core/geometry.ts';

const SCREEN_FPS = 30;

/** The ffmpeg input for a part of the screen or for a window, and the filters that it still needs. */
export function screenInput(
  region: Rect,
  windowId?: number,
  platform: string = process.platform,
): { input: string[]; filters: string[] } {
  const { x, y, width, height } = region;
  const rate = ['-framerate', String(SCREEN_FPS)];
  if (platform === 'darwin') {
    const device = ['-capture_cursor', '0', '-pixel_format', 'bgr0', '-i', 'Capture screen 0:none'];
    return { input: ['-f', 'avfoundation', ...rate, ...device], filters: [`crop=${width}:${height}:${x}:${y}`] };
  }
  const { DISPLAY } = process.env;
  const source =
    windowId === undefined ? ['-i', `${DISPLAY}+${x},${y}`] : ['-window_id', String(windowId), '-i', `${DISPLAY}`];
  return {
    input: ['-f', 'x11grab', ...rate, '-draw_mouse', '0', '-video_size', formatSize(region), ...source],
    filters: [],
  };
}

/** The ffmpeg input for a sound device. `FORMAT:NAME`, such as `alsa:hw:1`, picks another driver than the usual one. */
export function soundInput(device: string, platform: string = process.platform): string[] {
  const [, format, name] = /^(alsa|jack|lavfi|oss|pulse):(.+)$/.exec(device) ?? [];
  if (format) return ['-f', format, '-i', name];
  if (platform === 'win32') return ['-f', 'dshow', '-audio_buffer_size', '50', '-i', `audio=${device}`];
  if (platform === 'darwin') return ['-f', 'avfoundation', '-i', `none:${device}`];
  return ['-f', 'pulse', '-fragment_size', '4096', '-i', device];
}
