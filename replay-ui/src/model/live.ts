import { useEffect, useState } from 'react';
import { call } from './api.ts';
import { complain } from './notice.ts';
import type { Command } from './types.ts';

const PICTURE_INTERVAL_MS = 250;

export function send(command: Command): void {
  call('command', { command }).catch(complain);
}

/** `pause 2` or `patterns 3 BBP-P`, as at the terminal. */
export function sendLine(line: string): void {
  const [name, ...rest] = line.trim().split(/\s+/);
  const table = /^\d+$/.test(rest[0] ?? '') ? Number(rest.shift()) : null;
  if (name)
    send({
      name: name.toLowerCase(),
      ...(table !== null && { table }),
      ...(rest.length > 0 && { text: rest.join(' ') }),
    });
}

/** The game's picture. It is asked for only while a page shows it, so that an unwatched run pays nothing. */
export function useLivePicture(running: boolean): ImageBitmap | null {
  const [picture, setPicture] = useState<ImageBitmap | null>(null);
  useEffect(() => {
    let wanted = running;
    const take = async (): Promise<void> => {
      if (!wanted) return;
      const dueMs = performance.now() + PICTURE_INTERVAL_MS;
      try {
        if (!document.hidden) setPicture(await createImageBitmap(new Blob([(await call('picture', {})) as BlobPart])));
      } catch {
        // A page that is loading has no picture, and an old one must not pass for the present.
        setPicture(null);
      }
      setTimeout(take, dueMs - performance.now());
    };
    void take();
    return () => {
      wanted = false;
    };
  }, [running]);
  return picture;
}
