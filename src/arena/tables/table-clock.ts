interface Freeze {
  fromMs: number;
  /** Infinite until the thaw. */
  toMs: number;
}

/** A table's own time, which is game time less the time that it has spent frozen. */
export class TableClock {
  freezes: Freeze[] = [];
  #forgottenMs = 0;

  freeze(ms: number): void {
    if (!this.isFrozen(ms)) this.freezes.push({ fromMs: ms, toMs: Number.POSITIVE_INFINITY });
  }

  thaw(ms: number): void {
    const last = this.freezes.at(-1);
    if (last && this.isFrozen(ms)) last.toMs = ms;
  }

  isFrozen(ms: number): boolean {
    return this.freezes.some(({ fromMs, toMs }) => fromMs <= ms && ms < toMs);
  }

  tableMs(gameMs: number): number {
    let ms = gameMs - this.#forgottenMs;
    for (const { fromMs, toMs } of this.freezes) ms -= Math.max(0, Math.min(gameMs, toMs) - fromMs);
    return ms;
  }

  /** When the table's clock first reads this. Infinite if a thaw must come first. */
  gameMs(tableMs: number): number {
    let ms = tableMs + this.#forgottenMs;
    for (const { fromMs, toMs } of this.freezes) if (fromMs < ms) ms += toMs - fromMs;
    return ms;
  }

  forgetBefore(gameMs: number): void {
    for (const { fromMs, toMs } of this.freezes) if (toMs < gameMs) this.#forgottenMs += toMs - fromMs;
    this.freezes = this.freezes.filter(({ toMs }) => toMs >= gameMs);
  }
}
