import { create } from 'zustand';

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function wantsDark(): boolean {
  const chosen = localStorage.getItem('theme');
  return chosen ? chosen === 'dark' : systemIsDark.matches;
}

export const useTheme = create(() => ({ dark: wantsDark() }));

function applyTheme(): void {
  document.documentElement.dataset.theme = wantsDark() ? 'dark' : 'light';
  useTheme.setState({ dark: wantsDark() });
}

export function toggleTheme(): void {
  if (wantsDark() === systemIsDark.matches) localStorage.setItem('theme', wantsDark() ? 'light' : 'dark');
  else localStorage.removeItem('theme');
  applyTheme();
}

systemIsDark.addEventListener('change', applyTheme);
applyTheme();
