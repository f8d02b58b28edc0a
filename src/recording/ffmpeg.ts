import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { InputError } from '../core/errors.ts';
import { findOnPath, isProgram } from '../files/programs.ts';

function packagedCopy(): string | undefined {
  try {
    const path: string = createRequire(import.meta.url)('ffmpeg-static');
    // The package names a path even when its download failed.
    return isProgram(path) ? path : undefined;
  } catch {
    return undefined;
  }
}

/** Looks at FFMPEG_PATH, then PATH, then the ffmpeg-static package if the user has installed it. */
export function findFfmpeg(): string {
  const chosen = process.env.FFMPEG_PATH;
  if (chosen) {
    if (isProgram(chosen)) return chosen;
    throw new InputError('FFMPEG_PATH', `${chosen} is not a program`, 'Point it at ffmpeg, or unset it.');
  }
  const found = findOnPath('ffmpeg') ?? packagedCopy();
  if (found) return found;
  throw new InputError(
    'ffmpeg',
    'it was not found',
    'Run `sudo apt-get install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`, or set FFMPEG_PATH.',
  );
}

const hasFpsMode = new Map<string, boolean>();

/** The flags that keep every frame with its own time. The option was renamed in 5.1, and a nightly build has no version number. */
export function passthroughFlags(ffmpeg: string): string[] {
  const ask = (): string =>
    execFileSync(ffmpeg, ['-hide_banner', '-h', 'long'], { encoding: 'utf8', windowsHide: true });
  if (!hasFpsMode.has(ffmpeg)) hasFpsMode.set(ffmpeg, ask().includes('-fps_mode'));
  return [hasFpsMode.get(ffmpeg) ? '-fps_mode' : '-vsync', 'passthrough'];
}
