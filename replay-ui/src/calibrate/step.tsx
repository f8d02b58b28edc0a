import type { MouseEvent, ReactElement, ReactNode } from 'react';
import { useState } from 'react';
import { usePlace } from '../model/place.ts';

/** The titles of the steps that something links to. */
export const STEPS = {
  regions: 'Regions',
  templates: 'Templates',
  teach: 'Teach the digits',
  actions: 'Approve its actions',
  gate: 'Gate',
};

interface Props {
  title: string;
  note?: ReactNode;
  /** It is open until another is chosen. */
  first?: boolean;
  children: ReactNode;
}

export function Step({ title, note, first, children }: Props): ReactElement {
  const [isFirst] = useState(first);
  const open = usePlace(({ step }) => (step ? step === title : Boolean(isFirst)));
  const toggle = (event: MouseEvent): void => {
    event.preventDefault();
    usePlace.setState({ step: open ? 'none' : title });
  };
  return (
    <details className="section" open={open}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a control, and a key press clicks it. */}
      <summary onClick={toggle}>
        <span className="grow">{title}</span>
        <span className="muted">{note}</span>
      </summary>
      <div className="stack">{children}</div>
    </details>
  );
}
