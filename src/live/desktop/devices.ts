import { InputError } from '../../core/errors.ts';
import { formatSize, type Rect } from '../../core/geometry.ts';

const SCREEN_FPS = 30;

/** The ffmpeg input for a part of the screen, and the filters that it still needs. */
export function screenInput(region: Rect, platform: string = process.platform): { input: string[]; filters: string[] } {
  const { x, y, width, height } = region;
  const rate = ['-framerate', String(SCREEN_FPS)];
  const sized = [...rate, '-draw_mouse', '0', '-video_size', formatSize(region)];
  if (platform === 'win32') {
    return {
      input: ['-f', 'gdigrab', ...sized, '-offset_x', String(x), '-offset_y', String(y), '-i', 'desktop'],
      filters: [],
    };
  }
  if (platform === 'darwin') {
    const input = [
      '-f',
      'avfoundation',
      ...rate,
      '-capture_cursor',
      '0',
      '-pixel_format',
      'bgr0',
      '-i',
      'Capture screen 0:none',
    ];
    return { input, filters: [`crop=${width}:${height}:${x}:${y}`] };
  }
  const display = process.env.DISPLAY;
  if (!display)
    throw new InputError('--screen', 'DISPLAY is not set', 'Run it in an X11 session; Wayland is not supported.');
  return { input: ['-f', 'x11grab', ...sized, '-i', `${display}+${x},${y}`], filters: [] };
}

/** The ffmpeg input for a sound device. `FORMAT:NAME`, such as `alsa:hw:1`, picks another driver than the usual one. */
export function soundInput(device: string, platform: string = process.platform): string[] {
  const [, format, name] = /^(alsa|jack|lavfi|oss|pulse):(.+)$/.exec(device) ?? [];
  if (format) return ['-f', format, '-i', name];
  if (platform === 'win32') return ['-f', 'dshow', '-audio_buffer_size', '50', '-i', `audio=${device}`];
  if (platform === 'darwin') return ['-f', 'avfoundation', '-i', `none:${device}`];
  return ['-f', 'pulse', '-fragment_size', '4096', '-i', device];
}
