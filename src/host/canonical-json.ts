/** JSON with sorted keys and without the skipped ones, so that reformatting a file does not change its hash. */
export function canonicalJson(value: unknown, skippedKeys: string[] = []): string {
  return JSON.stringify(value, (key, child: unknown) => {
    if (skippedKeys.includes(key)) return undefined;
    if (typeof child !== 'object' || child === null || Array.isArray(child)) return child;
    return Object.fromEntries(Object.entries(child).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}
