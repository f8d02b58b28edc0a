const waiting: ((error: Error) => void)[] = [];

/**
 * Runs work that may be ended from outside, as a bot's endless loop is. Ending it throws its whole stack away, with no
 * `catch` or `finally` run, so it starts on a stack of its own and the caller gets the error.
 */
export function haltable<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  let halter: (error: Error) => void;
  return new Promise<Result>((resolve, reject) => {
    halter = reject;
    waiting.push(reject);
    Promise.resolve().then(work).then(resolve, reject);
  }).finally(() => waiting.splice(waiting.indexOf(halter), 1));
}

/** Fails the work that began last. */
export function halt(error: Error): void {
  const halter = waiting.at(-1);
  if (!halter) throw error;
  halter(error);
}
