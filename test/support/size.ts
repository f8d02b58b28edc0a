// `npm run test:smoke` runs each benchmark and accuracy script at a tiny size, only to show that it still works.

export const IS_SMOKE = process.env.REELBOT_SMOKE === '1';

export function sized<Size>(full: Size, tiny: Size): Size {
  return IS_SMOKE ? tiny : full;
}

/** Fails the script, except at the tiny size, whose figures say nothing about a target. */
export function missedTarget(): void {
  if (!IS_SMOKE) process.exitCode = 1;
}
