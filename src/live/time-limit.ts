class TimeLimitError extends Error {}

/** Rejects if the work is not done in time. The work itself cannot be stopped, and its late failure is ignored. */
export function withinTime<Result>(limitMs: number, what: string, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new TimeLimitError(`${what} took over ${limitMs} ms`)), limitMs);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
