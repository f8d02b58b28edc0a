// The Win32 calls that a desktop run makes. Structures are passed as arrays in their own layout, for 64-bit Windows.
import { describeError, InputError } from '../../../core/errors.ts';

/** A handle has 32 significant bits, so it is passed as a number. */
type Handle = number;

export const HOOKS = { keyboard: 13, mouse: 14 };
/** The length of what each is given. */
const HOOK_NUMBERS = { [HOOKS.keyboard]: 6, [HOOKS.mouse]: 8 };

/** `data` is the structure that the hook is given, as 32-bit numbers. */
export type Hook = (message: number, data: Int32Array) => void;

export interface Win32 {
  /** Sets a low-level hook for as long as this thread lives. It passes all input on. Returns 0 if Windows refuses. */
  hook(kind: number, hook: Hook): Handle;
  MsgWaitForMultipleObjects(count: 0, handles: null, all: 0, ms: number, kinds: number): number;
  PeekMessageW(message: Buffer, window: Handle, first: number, last: number, removal: number): number;
  GetMenuBarInfo(window: Handle, object: number, item: number, info: Int32Array): number;
  GetKeyState(key: number): number;
  ToUnicodeEx(
    key: number,
    scanCode: number,
    state: Uint8Array,
    text: Buffer,
    most: number,
    flags: number,
    layout: Handle,
  ): number;
  SetThreadDpiAwarenessContext(context: number): Handle;
  GetTopWindow(parent: Handle): Handle;
  GetWindow(window: Handle, relation: number): Handle;
  GetAncestor(window: Handle, relation: number): Handle;
  GetForegroundWindow(): Handle;
  WindowFromPoint(point: { x: number; y: number }): Handle;
  IsWindowVisible(window: Handle): number;
  IsIconic(window: Handle): number;
  GetWindowTextW(window: Handle, text: Buffer, most: number): number;
  GetClientRect(window: Handle, rect: Int32Array): number;
  ClientToScreen(window: Handle, point: Int32Array): number;
  GetWindowThreadProcessId(window: Handle, processId: Uint32Array): number;
  DwmGetWindowAttribute(window: Handle, attribute: number, value: Uint32Array, bytes: number): number;
  GetCursorPos(point: Int32Array): number;
  GetSystemMetrics(index: number): number;
  SendInput(count: number, inputs: Buffer, bytes: number): number;
  GetKeyboardLayout(threadId: number): Handle;
  VkKeyScanExW(character: number, layout: Handle): number;
  MapVirtualKeyExW(code: number, kind: number, layout: Handle): number;
  GetAsyncKeyState(key: number): number;
  GetDC(window: Handle): Handle;
  ReleaseDC(window: Handle, context: Handle): number;
  CreateCompatibleDC(context: Handle): Handle;
  CreateCompatibleBitmap(context: Handle, width: number, height: number): Handle;
  SelectObject(context: Handle, object: Handle): Handle;
  BitBlt(
    to: Handle,
    x: number,
    y: number,
    width: number,
    height: number,
    from: Handle,
    fromX: number,
    fromY: number,
    operation: number,
  ): number;
  GetDIBits(
    context: Handle,
    bitmap: Handle,
    first: number,
    rows: number,
    pixels: Uint8Array,
    header: Int32Array,
    usage: number,
  ): number;
  DeleteObject(object: Handle): number;
  DeleteDC(context: Handle): number;
  OpenProcess(access: number, inherit: number, processId: number): Handle;
  QueryFullProcessImageNameW(process: Handle, flags: number, path: Buffer, length: Uint32Array): number;
  OpenProcessToken(process: Handle, access: number, token: BigInt64Array): number;
  GetTokenInformation(token: Handle, kind: number, value: Uint32Array, bytes: number, written: Uint32Array): number;
  CloseHandle(handle: Handle): number;
  SHQueryUserNotificationState(state: Uint32Array): number;
}

const PROTOTYPES = {
  'user32.dll': [
    'intptr SetThreadDpiAwarenessContext(intptr)',
    'intptr GetTopWindow(intptr)',
    'intptr GetWindow(intptr, uint)',
    'intptr GetAncestor(intptr, uint)',
    'intptr GetForegroundWindow()',
    'intptr WindowFromPoint(POINT)',
    'int IsWindowVisible(intptr)',
    'int IsIconic(intptr)',
    'int GetWindowTextW(intptr, void *, int)',
    'int GetClientRect(intptr, void *)',
    'int ClientToScreen(intptr, void *)',
    'uint GetWindowThreadProcessId(intptr, void *)',
    'int GetCursorPos(void *)',
    'int GetSystemMetrics(int)',
    'uint SendInput(uint, void *, int)',
    'intptr GetKeyboardLayout(uint)',
    'int16 VkKeyScanExW(uint16, intptr)',
    'uint MapVirtualKeyExW(uint, uint, intptr)',
    'int16 GetAsyncKeyState(int)',
    'int16 GetKeyState(int)',
    'int ToUnicodeEx(uint, uint, void *, void *, int, uint, intptr)',
    'int GetMenuBarInfo(intptr, int, int, void *)',
    'intptr SetWindowsHookExW(int, HookProc *, intptr, uint)',
    'intptr CallNextHookEx(intptr, int, uintptr, void *)',
    'uint MsgWaitForMultipleObjects(uint, void *, int, uint, uint)',
    'int PeekMessageW(void *, intptr, uint, uint, uint)',
    'intptr GetDC(intptr)',
    'int ReleaseDC(intptr, intptr)',
  ],
  'gdi32.dll': [
    'intptr CreateCompatibleDC(intptr)',
    'intptr CreateCompatibleBitmap(intptr, int, int)',
    'intptr SelectObject(intptr, intptr)',
    'int BitBlt(intptr, int, int, int, int, intptr, int, int, uint)',
    'int GetDIBits(intptr, intptr, uint, uint, void *, void *, uint)',
    'int DeleteObject(intptr)',
    'int DeleteDC(intptr)',
  ],
  'kernel32.dll': [
    'intptr OpenProcess(uint, int, uint)',
    'int QueryFullProcessImageNameW(intptr, uint, void *, void *)',
    'int CloseHandle(intptr)',
    'intptr GetModuleHandleW(void *)',
  ],
  'advapi32.dll': [
    'int OpenProcessToken(intptr, uint, void *)',
    'int GetTokenInformation(intptr, int, void *, uint, void *)',
  ],
  'dwmapi.dll': ['int DwmGetWindowAttribute(intptr, uint, void *, uint)'],
  'shell32.dll': ['int SHQueryUserNotificationState(void *)'],
};

let loaded: Promise<Win32> | undefined;

async function bind(): Promise<Win32> {
  const { default: koffi } = await import('koffi').catch((error) => {
    const cause = `desktop games on Windows need it, and it did not load (${describeError(error)})`;
    throw new InputError('koffi', cause, 'Run `npm install --include=optional` on this machine.');
  });
  koffi.struct('POINT', { x: 'int32', y: 'int32' });
  const hookProc = koffi.pointer(koffi.proto('intptr HookProc(int, uintptr, void *)'));
  const calls = Object.entries(PROTOTYPES).flatMap(([file, prototypes]) => {
    const library = koffi.load(file);
    return prototypes.map((prototype) => [/(\w+)\(/.exec(prototype)?.[1], library.func(prototype)]);
  });
  const bound = Object.fromEntries(calls);
  const hook: Win32['hook'] = (kind, onInput) => {
    const pass = (code: number, message: number, data: unknown): Handle => {
      if (code >= 0) onInput(message, koffi.decode(data, 'int32', HOOK_NUMBERS[kind]));
      return bound.CallNextHookEx(0, code, message, data);
    };
    return bound.SetWindowsHookExW(kind, koffi.register(pass, hookProc), bound.GetModuleHandleW(null), 0);
  };
  return { ...bound, hook };
}

export function loadWin32(): Promise<Win32> {
  loaded ??= bind();
  return loaded;
}
