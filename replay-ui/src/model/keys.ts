import { useEffect } from 'react';

/** Keys are written as `e`, `shift+e`, `mod+z`, `arrowleft` or `?`. */
export type KeyMap = Record<string, () => void>;

function nameOf({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
  const isSymbol = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  const held = [(ctrlKey || metaKey) && 'mod', altKey && 'alt', shiftKey && !isSymbol && 'shift'].filter(Boolean);
  return [...held, key.toLowerCase()].join('+');
}

function belongsToControl({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.closest('dialog, .code-editor')) return true;
  // A box with nothing typed in it has no undo of its own.
  if ((target instanceof HTMLInputElement && target.type !== 'checkbox') || target instanceof HTMLTextAreaElement)
    return !((ctrlKey || metaKey) && target.value === '');
  if (key === ' ' || key === 'Enter') return target.matches('button, a, summary, input, select');
  // A list finds an entry by what is typed.
  return /^(Arrow.*|Home|End|.)$/.test(key) && !(ctrlKey || metaKey) && target.matches('select');
}

/** A button that was clicked with the mouse would otherwise take the next Space or Enter for itself. */
addEventListener('click', ({ detail }) => {
  const focused = document.activeElement as HTMLElement | null;
  if (detail > 0 && focused?.matches('button:not(.movable), summary') && !focused.closest('dialog')) focused.blur();
});

/** The first click of two may remove its control, and the second must not go to whatever has taken that place. */
let firstClicked: { control: Element | null; name: string | null } = { control: null, name: null };
addEventListener(
  'click',
  (event) => {
    const control = (event.target as Element).closest('button, a');
    const name = control && (control.ariaLabel ?? control.textContent);
    if (event.detail < 2) firstClicked = { control, name };
    else if (control && (control !== firstClicked.control || name !== firstClicked.name)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

/** A list that was chosen from with the mouse would keep the arrows for itself. */
let isByPointer = false;
for (const kind of ['pointerdown', 'keydown'])
  addEventListener(kind, () => (isByPointer = kind === 'pointerdown'), true);
addEventListener('change', ({ target }) => {
  if (isByPointer && target instanceof HTMLSelectElement && !target.closest('form, .section, dialog')) target.blur();
});

export function useKeys(keys: KeyMap): void {
  useEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const name = nameOf(event);
      if (event.defaultPrevented || belongsToControl(event) || !Object.hasOwn(keys, name)) return;
      event.preventDefault();
      keys[name]();
    };
    addEventListener('keydown', listen);
    return () => removeEventListener('keydown', listen);
  });
}
