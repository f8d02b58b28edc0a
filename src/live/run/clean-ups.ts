export type CleanUp = () => unknown;

/** Runs clean-ups, the last added first. One that fails does not keep the rest from running, and is thrown afterwards. */
export async function runAll(cleanUps: CleanUp[]): Promise<void> {
  const failures: unknown[] = [];
  for (const cleanUp of cleanUps.toReversed()) {
    try {
      await cleanUp();
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}
