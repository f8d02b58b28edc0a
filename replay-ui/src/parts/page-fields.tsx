import type { ReactElement } from 'react';

interface PageChoice {
  url?: string;
  duration?: number;
  headless: boolean;
}

export function pageChoiceOf({ url, duration, headless }: Record<string, string | undefined>): PageChoice {
  return { url, duration: duration ? Number(duration) : undefined, headless: headless !== undefined };
}

/** How to reach the game, the same for recording and for running a bot. */
export function PageFields({ url, placeholder }: { url?: string; placeholder: string }): ReactElement {
  return (
    <>
      <label>
        Address of the game
        <input name="url" type="url" defaultValue={url} placeholder={placeholder} />
      </label>
      <label>
        Seconds
        <input name="duration" type="number" min="1" placeholder="Until you stop it" />
      </label>
      <label className="check">
        <input name="headless" type="checkbox" />
        Show no browser window, and use the saved login
      </label>
    </>
  );
}
