/** Markup that is already safe, and so is not escaped again. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type MarkupValue = Markup | string | number | null | undefined | false | MarkupValue[];

function fill(value: MarkupValue): string {
  if (value instanceof Markup) return value.text;
  if (Array.isArray(value)) return value.map(fill).join('');
  if (value === null || value === undefined || value === false) return '';
  // XML has no way to write most control characters, even escaped.
  const printable = String(value).replace(/[^\P{Cc}\t\n]/gu, '\ufffd');
  return printable.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** A template for HTML or XML in which every value is escaped, so that a user's text stays text. */
export function markup(parts: TemplateStringsArray, ...fillings: MarkupValue[]): Markup {
  return new Markup(parts.reduce((text, part, at) => text + fill(fillings[at - 1]) + part));
}
