import { setFlagsFromString } from 'node:v8';

/** Until glibc has freed one large block, it hands memory back at once, and each frame's pixels must be paged in anew. */
export function keepFreedMemory(): void {
  Buffer.allocUnsafeSlow(30_000_000);
}

/** Left alone, V8 lets the heap grow to several times what is in use before it collects. */
export function collectEarly(): void {
  setFlagsFromString('--heap-growing-percent=20');
}

/** V8 keeps doubling its young heap in a long run, to no gain where only small, short-lived things are made. */
export function holdYoungHeap(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
}
