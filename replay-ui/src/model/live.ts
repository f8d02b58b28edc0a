import { useEffect, useState } from 'react';
import { call } from './api.ts';
import { keep } from './kept.ts';
import { complain } from './notice.ts';
import type { Command } from './types.ts';

const PICTURE_INTERVAL_MS = 200;
const OLDEST_PICTURE_MS = 500;

export const BOT_TO_RUN = 'live profile';

/** The Live view offers this profile next. */
export const chooseBotToRun = (profile: string): void => keep(BOT_TO_RUN, profile);

export function send(command: Command): void {
  call('command', { command }).catch(complain);
}

/** A line as it would be typed at the terminal. */
export function sendLine(line: string): void {
  call('commandLine', { line }).then(({ refusal }) => refusal && complain(refusal), complain);
}

/** The game's picture. It is asked for only while a page shows it, so that an unwatched run pays nothing. */
export function useLivePicture(running: boolean): { picture: ImageBitmap | null; late: boolean } {
  const [picture, setPicture] = useState<ImageBitmap | null>(null);
  const [late, setLate] = useState(false);
  useEffect(() => {
    let wanted = running;
    let expiry: ReturnType<typeof setTimeout> | undefined;
    const show = (taken: ImageBitmap, askedMs: number): void => {
      const leftMs = askedMs + OLDEST_PICTURE_MS - performance.now();
      setPicture(taken);
      setLate(leftMs <= 0);
      clearTimeout(expiry);
      expiry = setTimeout(() => setLate(true), leftMs);
    };
    const take = async (): Promise<void> => {
      if (!wanted) return;
      const askedMs = performance.now();
      try {
        if (!document.hidden)
          show(await createImageBitmap(new Blob([(await call('picture', {})) as BlobPart])), askedMs);
      } catch {
        // A page that is loading has no picture, and an old one must not pass for the present.
        setPicture(null);
      }
      setTimeout(take, askedMs + PICTURE_INTERVAL_MS - performance.now());
    };
    void take();
    return () => {
      wanted = false;
    };
  }, [running]);
  return { picture, late };
}
