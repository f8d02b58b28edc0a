import { InputError } from '../../core/errors.ts';
import type { Desktop, DesktopWindow } from './desktop.ts';

export async function openDesktop(): Promise<Desktop> {
  if (process.platform === 'darwin') return (await import('./mac/desktop.ts')).macDesktop();
  if (process.platform !== 'win32') return (await import('./x11/desktop.ts')).X11Desktop.open();
  const [{ WindowsDesktop }, { loadWin32 }] = await Promise.all([
    import('./windows/desktop.ts'),
    import('./windows/win32.ts'),
  ]);
  return new WindowsDesktop(await loadWin32());
}

const folded = (text: string): string => text.normalize('NFC').toLowerCase();

/** A terminal's own title may quote the command that names the game. */
export function hasInTitle({ title }: { title: string }, part: string): boolean {
  return folded(title).includes(folded(part)) && !title.includes('--window');
}

/** Those with just this title, or else those that hold it. */
export function windowsCalled(windows: DesktopWindow[], title: string): DesktopWindow[] {
  const exact = windows.filter((window) => folded(window.title) === folded(title));
  return exact.length > 0 ? exact : windows.filter((window) => hasInTitle(window, title));
}

export async function findWindow(desktop: Desktop, title: string): Promise<DesktopWindow> {
  const found = windowsCalled(await desktop.windows(), title);
  if (found.length === 1) return found[0];
  if (found.length === 0)
    throw new InputError(
      '--window',
      `no window on show has "${title}" in its title`,
      'Start the game, and run `bot windows` for the titles.',
    );
  const titles = found.map((window) => `"${window.title}"`).join(', ');
  throw new InputError(
    '--window',
    `${found.length} windows match: ${titles}`,
    'Give more of the title, or close the others.',
  );
}
