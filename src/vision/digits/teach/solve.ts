/** Builds and solves a weighted least-squares problem, with each unknown pulled towards 0. */
export class LeastSquares {
  readonly #rows: Float64Array[];

  constructor(pulls: readonly number[]) {
    this.#rows = pulls.map((pull, at) => new Float64Array(pulls.length + 1).fill(pull, at, at + 1));
  }

  add(terms: ArrayLike<number>, target: number, weight: number): void {
    const size = this.#rows.length;
    for (let at = 0; at < size; at++) {
      const row = this.#rows[at];
      const scaled = terms[at] * weight;
      for (let other = 0; other < size; other++) row[other] += scaled * terms[other];
      row[size] += scaled * target;
    }
  }

  /** The pulls make the matrix positive definite, so elimination needs no pivoting. */
  solve(): number[] {
    const rows = this.#rows;
    for (const [at, pivot] of rows.entries()) {
      for (const row of rows) {
        const share = row === pivot ? 0 : row[at] / pivot[at];
        for (let other = at; other < row.length; other++) row[other] -= share * pivot[other];
      }
    }
    return rows.map((row, at) => row[rows.length] / row[at]);
  }
}
