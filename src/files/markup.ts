/** Markup that is already safe, and so is not escaped again. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Filling = Markup | string | number | null | undefined | false | Filling[];

function fill(filling: Filling): string {
  if (filling instanceof Markup) return filling.text;
  if (Array.isArray(filling)) return filling.map(fill).join('');
  if (filling === null || filling === undefined || filling === false) return '';
  // XML has no way to write most control characters, even escaped.
  const printable = String(filling).replace(/[^\P{Cc}\t\n]/gu, '\ufffd');
  return printable.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** A template for HTML or XML in which every value is escaped, so that a user's text stays text. */
export function markup(parts: TemplateStringsArray, ...fillings: Filling[]): Markup {
  return new Markup(parts.reduce((text, part, at) => text + fill(fillings[at - 1]) + part));
}
