const ENDINGS: readonly string[] = ['victory', 'defeat'];
export const IN_GAME = 'in_game';
export const MAIN_MENU = 'main_menu';
export const LOADING = 'loading';
export const PAUSED = 'paused';
export const KNOWN_SCREENS: readonly string[] = [LOADING, MAIN_MENU, IN_GAME, PAUSED, ...ENDINGS];

/** A state, and perhaps a variant after a dot. It is also a file's name. */
export const TEMPLATE_NAME: RegExp = /^[\p{L}\p{N}][\p{L}\p{N}_-]{0,59}(\.[\p{L}\p{N}_-]{1,40}){0,3}$/u;

export function screenOf(templateName: string): string {
  return templateName.split('.')[0];
}

export function isEnding(screen: string | null): boolean {
  return screen !== null && ENDINGS.includes(screen);
}

/** An ending lies over a menu, and a menu over play, while what is under them may still show. */
export function rankOf(screen: string): number {
  if (isEnding(screen)) return 2;
  return screen === IN_GAME ? 0 : 1;
}
