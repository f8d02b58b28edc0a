import { InputError } from '../core/errors.ts';

type Mark = '.' | ',';
type Role = 'decimal' | 'thousands';

const LONGEST_NUMBER = 40;
const OTHER: Record<Mark, Mark> = { '.': ',', ',': '.' };
const NUMBER_WITH: Record<Mark, RegExp> = {
  '.': /^([+-]?(?:\d*|[1-9]\d{0,2}([,'’ ])\d{3}(?:\2\d{3})*))(?:\.(\d+))?(e[+-]?\d\d?)?$/i,
  ',': /^([+-]?(?:\d*|[1-9]\d{0,2}([.'’ ])\d{3}(?:\2\d{3})*))(?:,(\d+))?(e[+-]?\d\d?)?$/i,
};

/** The number in plain form if `decimalMark` is the decimal mark, or null if it is then no number. */
function readWith(decimalMark: Mark, text: string): string | null {
  const [, whole = '', , fraction, exponent] = NUMBER_WITH[decimalMark].exec(text) ?? [];
  const digits = whole.replace(/[^\d+-]/g, '');
  if (!fraction && !/\d/.test(digits)) return null;
  const plain = fraction ? `${digits.replace(/^[+-]?$/, '$&0')}.${fraction}` : digits;
  return exponent ? String(Number(plain + exponent)) : plain;
}

function readingsOf(cell: string): Record<Mark, string | null> {
  if (cell.length > LONGEST_NUMBER) return { '.': null, ',': null };
  if (/^\d+$/.test(cell)) return { '.': cell, ',': cell };
  const text = cell.normalize('NFKC').replace(/^[−–]/, '-');
  return { '.': readWith('.', text), ',': readWith(',', text) };
}

/** A number that stands alone, with no file around it. Where it could be two things, a point is the decimal mark. */
export function plainNumber(cell: string): string | null {
  const readings = readingsOf(cell);
  return readings['.'] ?? readings[','];
}

/** How one file writes its numbers. `1,200` could be two things, and what else the file holds says which. */
export class NumberStyle {
  readonly #roles: Record<Mark, Set<Role>> = { '.': new Set(), ',': new Set() };
  readonly #commasPartCells: boolean;

  /** `rising` are pairs of cells of which the second is known to be the larger. */
  constructor(delimiter: string, cells: string[], rising: (readonly [string, string])[] = []) {
    this.#commasPartCells = delimiter === ',';
    for (const cell of cells) {
      const readings = readingsOf(cell);
      this.#learn(cell, (mark) => readings[mark] !== null);
    }
    for (const pair of rising) {
      const [low, high] = pair.map(readingsOf);
      this.#learn(pair.join(' '), (mark) => Number(low[mark] ?? Number.NaN) < Number(high[mark] ?? Number.NaN));
    }
    if (this.#commasPartCells) this.assume(',', 'thousands');
  }

  /** Settles a mark of which the file itself says nothing. */
  assume(mark: Mark, role: Role): void {
    if (this.#roles[mark].size === 0) this.#roles[mark].add(role);
  }

  /** With no grouping and a decimal point, and with any leading zeros kept. Null if the cell is not a number. */
  plain(cell: string, where: string): string | null {
    const readings = readingsOf(cell);
    if (readings['.'] === readings[','] || !readings['.'] || !readings[',']) return readings['.'] ?? readings[','];
    const mark = cell.normalize('NFKC').includes('.') ? '.' : ',';
    const role = this.#roleOf(mark);
    const [fraction, thousands] = [readings[mark], readings[OTHER[mark]]];
    if (role) return role === 'decimal' ? fraction : thousands;
    throw new InputError(where, `"${cell}" could be thousands or a fraction`, `Write ${thousands} or ${fraction}0.`);
  }

  #roleOf(mark: Mark): Role | null {
    const [own, other] = [[...this.#roles[mark]], [...this.#roles[OTHER[mark]]]];
    if (own.length > 0) return own.length === 1 ? own[0] : null;
    if (other.length !== 1 || this.#commasPartCells) return null;
    return other[0] === 'decimal' ? 'thousands' : 'decimal';
  }

  #learn(text: string, suits: (decimalMark: Mark) => boolean): void {
    if (suits('.') === suits(',')) return;
    const decimal = suits('.') ? '.' : ',';
    if (text.includes(decimal)) this.#roles[decimal].add('decimal');
    if (text.includes(OTHER[decimal])) this.#roles[OTHER[decimal]].add('thousands');
  }
}

/** A program that keeps a column as fractions writes 12 as `12.0`. That is undone if every number is written so. */
export function withoutIdleZeros(column: string[]): string[] {
  const idle = /(?<=^[+-]?\d+)[.,]00?$/;
  const numbers = column.filter((cell) => plainNumber(cell) !== null);
  if (!numbers.every((cell) => idle.test(cell))) return column;
  return column.map((cell) => (cell.length > LONGEST_NUMBER ? cell : cell.replace(idle, '')));
}
