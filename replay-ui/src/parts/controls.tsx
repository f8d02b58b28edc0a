import { type LucideIcon, X } from 'lucide-react';
import { type FormEvent, type KeyboardEvent, type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import { ask, type Question } from '../model/notice.ts';

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  /** For its tooltip, where there is more to say than the label. */
  title?: string;
  keys?: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick(): void;
}

export function IconButton({
  icon: Icon,
  label,
  title = label,
  keys,
  pressed,
  disabled,
  onClick,
}: IconButtonProps): ReactElement {
  return (
    <button
      type="button"
      className="icon"
      aria-label={label}
      aria-pressed={pressed}
      title={keys ? `${title} (${keys})` : title}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon />
    </button>
  );
}

export function Section({
  title,
  tools,
  children,
}: {
  title: string;
  tools?: ReactNode;
  children: ReactNode;
}): ReactElement {
  return (
    <section className="section" aria-label={title}>
      <div className="row">
        <h2 className="grow">{title}</h2>
        {tools}
      </div>
      {children}
    </section>
  );
}

export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose(): void;
  children: ReactNode;
}): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector('input')?.focus();
  }, []);
  return (
    <dialog ref={dialog} onClose={onClose} aria-label={title}>
      <div className="row">
        <h2 className="grow">{title}</h2>
        <IconButton icon={X} label="Close" keys="Esc" onClick={() => dialog.current?.close()} />
      </div>
      {children}
    </dialog>
  );
}

/** Hands a form's filled fields to `handle`, with the name and value of the button that sent it. */
export function submitted(
  handle: (fields: Record<string, string | undefined>) => void,
): (event: FormEvent<HTMLFormElement>) => void {
  return (event) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget, (event.nativeEvent as SubmitEvent).submitter);
    handle(Object.fromEntries([...data].map(([name, value]) => [name, String(value).trim() || undefined])));
  };
}

interface TextBoxProps {
  value: string;
  label: string;
  type?: 'text' | 'number';
  placeholder?: string;
  /** Asked before an emptied box is saved. */
  beforeEmptying?: Question;
  onCommit(text: string): void;
}

/** Commits on Enter or on leaving, so that half-typed values are never saved. Escape puts the old value back. */
export function TextBox({
  value,
  label,
  type = 'text',
  placeholder,
  beforeEmptying,
  onCommit,
}: TextBoxProps): ReactElement {
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (box.current) box.current.value = value;
  }, [value]);
  const commit = async (input: HTMLInputElement): Promise<void> => {
    const text = input.value;
    if (text === value) return;
    if (text.trim() === '' && beforeEmptying) {
      input.value = value;
      if (!(await ask(beforeEmptying))) return;
    }
    onCommit(text);
  };
  const onKey = (event: KeyboardEvent<HTMLInputElement>): void => {
    const { key, currentTarget } = event;
    if (key === 'Enter') {
      // The same key would otherwise answer a question that it opens.
      event.preventDefault();
      void commit(currentTarget);
    }
    if (key !== 'Escape') return;
    currentTarget.value = value;
    currentTarget.blur();
  };
  return (
    <input
      ref={box}
      type={type}
      step="any"
      aria-label={label}
      placeholder={placeholder}
      onBlur={({ currentTarget }) => commit(currentTarget)}
      onKeyDown={onKey}
    />
  );
}

export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }): ReactElement {
  return (
    <dl className="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value === null || value === undefined || value === '' ? '–' : value}</dd>
        </div>
      ))}
    </dl>
  );
}
