/** `1:02.345`, with hours when there are any. */
export function formatTime(ms: number, decimals = 3): string {
  const whole = Math.max(0, Math.round(ms));
  const [hours, minutes, seconds] = [whole / 3_600_000, (whole / 60_000) % 60, (whole / 1000) % 60].map(Math.floor);
  const two = (value: number): string => String(value).padStart(2, '0');
  const fraction =
    decimals > 0
      ? `.${String(whole % 1000)
          .padStart(3, '0')
          .slice(0, decimals)}`
      : '';
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}${fraction}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}

/** Rounds down, so that a near miss never shows as 100%. */
export function formatPercent(share: number): string {
  return `${Math.floor(share * 1000 + 1e-9) / 10}%`;
}

export function formatDate(when: number | string): string {
  return new Date(when).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

/** `maxLosingStreak` and `main_menu` become words. */
export function inWords(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .replace(/[._]/g, ' ')
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number.toLocaleString('en')} ${number === 1 ? noun : plural}`;
}

/** A name that none of `taken` has. */
export function freeName(stem: string, taken: string[]): string {
  let number = 1;
  while (taken.includes(`${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}

export function formatClock(epochMs: number): string {
  return new Date(epochMs).toTimeString().slice(0, 8);
}
