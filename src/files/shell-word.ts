/** A path as it must be typed in a command that is printed for the user to run. */
export function shellWord(text: string): string {
  // cmd.exe knows only double quotes, which no Windows file name can hold.
  if (process.platform === 'win32') return /^[\p{L}\p{N}_./\\:+-]+$/u.test(text) ? text : `"${text}"`;
  return /^[\p{L}\p{N}_./:@+-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
