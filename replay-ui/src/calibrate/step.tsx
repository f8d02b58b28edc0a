import { type ReactElement, type ReactNode, useState } from 'react';

export function Step({
  title,
  note,
  first,
  children,
}: {
  title: string;
  note?: ReactNode;
  first?: boolean;
  children: ReactNode;
}): ReactElement {
  const [open] = useState(first);
  return (
    <details className="section" name="step" open={open}>
      <summary>
        <span className="grow">{title}</span>
        <span className="muted">{note}</span>
      </summary>
      <div className="stack">{children}</div>
    </details>
  );
}
