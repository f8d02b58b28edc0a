import type { ReactElement, ReactNode } from 'react';
import { useKept } from '../model/kept.ts';

interface PageChoice {
  url?: string;
  duration?: number;
  headless: boolean;
}

export function pageChoiceOf({ url, duration, headless }: Record<string, string | undefined>): PageChoice {
  return { url, duration: duration ? Number(duration) : undefined, headless: headless !== undefined };
}

/** A tick that is still there when its form comes back. */
export function KeptCheck({ form, name, children }: { form: string; name: string; children: ReactNode }): ReactElement {
  const [checked, setChecked] = useKept(`${form} ${name}`, false);
  return (
    <label className="check">
      <input name={name} type="checkbox" checked={checked} onChange={({ target }) => setChecked(target.checked)} />
      {children}
    </label>
  );
}

/** How to reach the game. What is typed is kept under the name of the `form`, so that a retry goes to the same place. */
export function PageFields({ form, placeholder }: { form: string; placeholder: string }): ReactElement {
  const [url, setUrl] = useKept(`${form} url`, '');
  const [duration, setDuration] = useKept(`${form} duration`, '');
  return (
    <>
      <label>
        Address of the game
        <input
          name="url"
          type="url"
          value={url}
          placeholder={placeholder}
          onChange={({ target }) => setUrl(target.value)}
        />
      </label>
      <label>
        Seconds
        <input
          name="duration"
          type="number"
          min="1"
          value={duration}
          placeholder="Until you stop it"
          onChange={({ target }) => setDuration(target.value)}
        />
      </label>
      <KeptCheck form={form} name="headless">
        Show no browser window, and use the saved login
      </KeptCheck>
    </>
  );
}
