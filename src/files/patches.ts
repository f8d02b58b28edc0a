/** How a JSON value differs from the one before: it is replaced, or some of its members differ. Empty if none does. */
export type Patch = { to?: unknown } | [key: string | number, patch: Patch][];

/** A private copy, since a bot may change an object that it has handed over. An array has no `keys`. */
class Copy {
  readonly keys: string[] | null;
  readonly members: unknown[];

  constructor(value: object) {
    this.keys = Array.isArray(value) ? null : Object.keys(value);
    this.members = (Array.isArray(value) ? value : Object.values(value)).map(copyOf);
  }

  /** Takes on the value's members, and returns how they differed. Null if none did, and false if its keys differ. */
  update(value: object): Patch | null | false {
    const { keys, members } = this;
    let patch: [string | number, Patch][] | null = null;
    let at = 0;
    if (Array.isArray(value)) {
      if (keys || value.length !== members.length) return false;
      for (; at < value.length; at++) if (value[at] !== members[at]) patch = this.#compare(at, value[at], patch);
      return patch;
    }
    if (!keys) return false;
    for (const key in value) {
      if (key !== keys[at]) return false;
      const member = (value as Record<string, unknown>)[key];
      if (member !== members[at]) patch = this.#compare(at, member, patch);
      at++;
    }
    return at === keys.length && patch;
  }

  #compare(at: number, now: unknown, patch: [string | number, Patch][] | null): typeof patch {
    const before = this.members[at];
    let change = before instanceof Copy && isContainer(now) && before.update(now);
    if (change === null) return patch;
    if (change === false) {
      this.members[at] = copyOf(now);
      change = { to: now };
    }
    const all = patch ?? [];
    all.push([this.keys?.[at] ?? at, change]);
    return all;
  }
}

const isContainer = (value: unknown): value is object => typeof value === 'object' && value !== null;
const copyOf = (value: unknown): unknown => (isContainer(value) ? new Copy(value) : value);

/** Comparing takes a fraction of the time that writing each value out whole would. */
export class PatchMaker {
  readonly #last = new Copy([Symbol('nothing yet')]);

  /** The patch shares objects with `value`, so it is to be written out at once. */
  next(value: unknown): Patch {
    const patch = this.#last.update([value]);
    return Array.isArray(patch) ? patch[0][1] : [];
  }
}

/** Leaves `value` as it is. */
export function applyPatch(value: unknown, patch: Patch): unknown {
  if (!Array.isArray(patch)) return patch.to;
  if (patch.length === 0) return value;
  const copy = (Array.isArray(value) ? [...value] : { ...(value as object) }) as Record<string | number, unknown>;
  for (const [key, change] of patch) copy[key] = applyPatch(copy[key], change);
  return copy;
}
