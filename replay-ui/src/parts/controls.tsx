import { type LucideIcon, Redo2, Undo2, X } from 'lucide-react';
import { type FormEvent, type KeyboardEvent, type ReactElement, type ReactNode, useEffect, useRef } from 'react';
import { useKeys } from '../model/keys.ts';
import type { UndoStack } from '../model/undo.ts';

interface IconButtonProps {
  icon: LucideIcon;
  label: string;
  keys?: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick(): void;
}

export function IconButton({ icon: Icon, label, keys, pressed, disabled, onClick }: IconButtonProps): ReactElement {
  return (
    <button
      type="button"
      className="icon"
      aria-label={label}
      aria-pressed={pressed}
      title={keys ? `${label} (${keys})` : label}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon />
    </button>
  );
}

export function UndoButtons<Step>({ stack }: { stack: UndoStack<Step> }): ReactElement {
  const { undo, redo } = stack.useSteps();
  useKeys({
    'mod+z': () => stack.move('undo'),
    'mod+shift+z': () => stack.move('redo'),
    'mod+y': () => stack.move('redo'),
  });
  return (
    <>
      <IconButton
        icon={Undo2}
        label="Undo"
        keys="Ctrl+Z"
        disabled={undo.length === 0}
        onClick={() => stack.move('undo')}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        keys="Ctrl+Shift+Z"
        disabled={redo.length === 0}
        onClick={() => stack.move('redo')}
      />
    </>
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
  onCommit(text: string): void;
}

/** Commits on Enter or on leaving, so that half-typed values are never saved. Escape puts the old value back. */
export function TextBox({ value, label, type = 'text', placeholder, onCommit }: TextBoxProps): ReactElement {
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (box.current) box.current.value = value;
  }, [value]);
  const commit = ({ value: text }: HTMLInputElement): void => {
    if (text !== value) onCommit(text);
  };
  const onKey = ({ key, currentTarget }: KeyboardEvent<HTMLInputElement>): void => {
    if (key === 'Enter') commit(currentTarget);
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
