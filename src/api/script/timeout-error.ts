/** What a wait throws when its time is up. */
export class TimeoutError extends Error {
  override readonly name: string = 'TimeoutError';
}
