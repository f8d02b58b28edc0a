import { overlaps } from '../../../core/geometry.ts';

const FIELD = 'input:not([type=button], [type=submit], [type=checkbox], [type=radio], [type=range]), textarea';
const CONTROL = 'input, textarea, select, button, a, iframe';

/** A canvas takes text through a field that lies on it, or that cannot be seen. */
function isGamesField(field: HTMLElement, game: Element): boolean {
  if (!field.matches(FIELD) && !field.isContentEditable) return false;
  const box = field.getBoundingClientRect();
  const hidden = !field.checkVisibility({ opacityProperty: true }) || box.right < 0 || box.bottom + scrollY < 0;
  return hidden || Math.min(box.width, box.height) <= 1 || overlaps(box, game.getBoundingClientRect());
}

/** A plain canvas takes no focus, so a chat box or a Start button beside it could keep it and get the keys. */
export function giveFocus(game: Element, inputLayer: string | undefined): void {
  window.focus();
  const active = document.activeElement as HTMLElement | null;
  if (active && (game.contains(active) || isGamesField(active, game) || (inputLayer && active.matches(inputLayer))))
    return;
  if (active?.isContentEditable || active?.matches(CONTROL)) active.blur();
  game.closest<HTMLElement>('[tabindex]')?.focus({ preventScroll: true });
}
