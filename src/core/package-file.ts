/** A file of this package, by its path from the root. This works from `src`, from `dist` and from a bundle's chunk. */
export function packageFile(path: string): URL {
  return new URL(`../../${path}`, import.meta.url);
}
