import { win32 as paths } from 'node:path';
import type { Win32 } from './win32.ts';

const PROCESS_QUERY_LIMITED_INFORMATION = 0x1000;
const TOKEN_QUERY = 8;
const TOKEN_ELEVATION = 20;
const LONGEST_PATH = 1024;

function withProcess<Answer>(win32: Win32, id: number, ask: (handle: number) => Answer): Answer | null {
  const handle = win32.OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id);
  if (!handle) return null;
  const answer = ask(handle);
  win32.CloseHandle(handle);
  return answer;
}

/** The file name of a process's program, or nothing if it may not be asked. */
export function programOf(win32: Win32, id: number): string {
  const [path, length] = [Buffer.alloc(2 * LONGEST_PATH), Uint32Array.of(LONGEST_PATH)];
  const isKnown = withProcess(win32, id, (handle) => win32.QueryFullProcessImageNameW(handle, 0, path, length));
  return isKnown ? paths.basename(path.toString('utf16le', 0, 2 * length[0])) : '';
}

/** A process whose token may not even be read has more rights than this one. */
export function isElevated(win32: Win32, id: number): boolean {
  const elevated = withProcess(win32, id, (handle) => {
    const [token, value] = [new BigInt64Array(1), new Uint32Array(1)];
    if (!win32.OpenProcessToken(handle, TOKEN_QUERY, token)) return true;
    win32.GetTokenInformation(Number(token[0]), TOKEN_ELEVATION, value, value.byteLength, new Uint32Array(1));
    win32.CloseHandle(Number(token[0]));
    return value[0] !== 0;
  });
  return elevated ?? true;
}
