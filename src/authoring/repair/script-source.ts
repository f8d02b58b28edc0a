// Changes a script's locators and interrupts in its own text, and leaves every other character as it was.
import { parse } from '@babel/parser';
import { InputError } from '../../core/errors.ts';
import { readText } from '../../files/text.ts';

type Node = ReturnType<typeof parse>['program']['body'][number] | Expression;
type Expression = NonNullable<
  Extract<ReturnType<typeof parse>['program']['body'][number], { type: 'ExpressionStatement' }>['expression']
>;
type ObjectNode = Extract<Expression, { type: 'ObjectExpression' }>;
type Member = Exclude<ObjectNode['properties'][number], { type: 'SpreadElement' }>;

interface File {
  path: string;
  text: string;
  nodes: Node[];
  edits: { from: number; to: number; text: string }[];
  imports: Set<string>;
}

interface Placed<Kind> {
  file: File;
  node: Kind;
}

const startOf = (node: { start?: number | null }): number => node.start as number;
const endOf = (node: { end?: number | null }): number => node.end as number;
const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

function nodesIn(value: unknown): Node[] {
  if (typeof value !== 'object' || value === null) return [];
  return [...('type' in value ? [value as Node] : []), ...Object.values(value).flatMap(nodesIn)];
}

function fileAt(path: string): File {
  const text = readText(path);
  const { program } = parse(text, { sourceType: 'unambiguous', plugins: ['typescript'], attachComment: false });
  return { path, text, nodes: nodesIn(program), edits: [], imports: new Set() };
}

const keyOf = ({ key }: Member): string | null =>
  'name' in key ? key.name : 'value' in key ? String(key.value) : null;

function importEdit({ text, nodes, imports }: File): File['edits'] {
  const given = nodes.flatMap((node) =>
    node.type === 'ImportDeclaration' && node.source.value === 'reelbot' && node.importKind !== 'type'
      ? node.specifiers.filter(({ type }) => type === 'ImportSpecifier')
      : [],
  );
  const missing = [...imports].filter((name) => !given.some(({ local }) => local.name === name)).sort();
  if (missing.length === 0) return [];
  const last = given.at(-1);
  if (last) return [{ from: endOf(last), to: endOf(last), text: `, ${missing.join(', ')}` }];
  const from = startOf(nodes[1]);
  return [{ from, to: from, text: `import { ${missing.join(', ')} } from 'reelbot';${lineEndOf(text)}` }];
}

export class ScriptSource {
  readonly #files: File[];
  readonly #definition: Placed<ObjectNode>;

  /** `paths` are the module, and the files that it imports. */
  constructor(paths: string[]) {
    this.#files = paths.filter((path) => /\.[cm]?[jt]s$/.test(path) && !path.includes('node_modules')).map(fileAt);
    const [definition] = this.#files.flatMap((file) =>
      file.nodes.flatMap((node) =>
        node.type === 'CallExpression' && file.text.slice(startOf(node), endOf(node.callee)).endsWith('defineScript')
          ? (this.#objectOf({ file, node: node.arguments[0] as Node }) ?? [])
          : [],
      ),
    );
    if (!definition)
      throw new InputError(paths[0], 'no `defineScript({ ... })` was found in it', 'Only a script can be repaired.');
    this.#definition = definition;
  }

  /** A locator's code, and its file and line. Null if the script computes it. */
  locator(name: string): { code: string; path: string; line: number } | null {
    const found = this.#locator(name);
    if (!found) return null;
    const { file, node } = found;
    return {
      code: file.text.slice(startOf(node.value), endOf(node.value)),
      path: file.path,
      line: node.loc?.start.line ?? 1,
    };
  }

  /** `change` is given the locator's code, in a form that a method can be called on. */
  changeLocator(name: string, change: (code: string) => string, imports: Iterable<string>): string {
    const { file, node } =
      this.#locator(name) ?? this.#refuse(`the locator ${name}`, `Make it ${change(name)} yourself.`);
    const [from, to] = [startOf(node.value), endOf(node.value)];
    const old = file.text.slice(from, to);
    const code = change(/^(CallExpression|MemberExpression|Identifier)$/.test(node.value.type) ? old : `(${old})`);
    file.edits.push({ from, to, text: node.shorthand ? `${name}: ${code}` : code });
    for (const used of imports) file.imports.add(used);
    return code;
  }

  /** Adds entries to `locators` or `interrupts`, which is made if the script has none. */
  add(key: 'locators' | 'interrupts', entries: string[], imports: Iterable<string> = []): void {
    if (entries.length === 0) return;
    const member = this.#memberOf(this.#definition, key);
    const object = member && this.#objectOf({ file: member.file, node: member.node.value as Node });
    if (member && !object) this.#refuse(`its ${key}`, `Add this to them yourself: ${entries.join(', ')}`);
    const { file, node } = object ?? this.#definition;
    const after = object
      ? node.properties.at(-1)
      : node.properties.find((one) => 'key' in one && keyOf(one) === 'locators');
    this.#insert(
      { file, node },
      after ?? node.properties.at(-1),
      object ? entries : [`${key}: { ${entries.join(', ')} }`],
    );
    for (const used of imports) file.imports.add(used);
  }

  /** Each file that has changed, as it was and as it is now. */
  get changed(): { path: string; before: string; after: string }[] {
    return this.#files
      .filter(({ edits }) => edits.length > 0)
      .map((file) => {
        // From the end, so that earlier places hold. Of two at one place, the first stays first.
        const edits = [...importEdit(file), ...file.edits].sort((a, b) => a.from - b.from).reverse();
        const after = edits.reduce(
          (text, edit) => text.slice(0, edit.from) + edit.text + text.slice(edit.to),
          file.text,
        );
        return { path: file.path, before: file.text, after };
      });
  }

  #insert(
    { file, node }: Placed<ObjectNode>,
    after: ObjectNode['properties'][number] | undefined,
    entries: string[],
  ): void {
    const { text, edits } = file;
    const at = (from: number, added: string): number => edits.push({ from, to: from, text: added });
    if (!after) return void at(startOf(node) + 1, ` ${entries.join(', ')} `);
    // On a line of its own, it keeps its comma and its comment, and new lines follow.
    const [rest, comma] = /^[ \t]*(,?)[ \t]*(\/\/.*)?(?=\r?\n)/.exec(text.slice(endOf(after))) ?? [];
    const [, indent] = /\n([ \t]*)$/.exec(text.slice(0, startOf(after))) ?? [];
    if (rest === undefined || indent === undefined) return void at(endOf(after), `, ${entries.join(', ')}`);
    if (!comma) at(endOf(after), ',');
    at(endOf(after) + rest.length, entries.map((entry) => `${lineEndOf(text)}${indent}${entry},`).join(''));
  }

  #refuse(what: string, cure: string): never {
    throw new InputError(
      this.#definition.file.path,
      `${what} cannot be changed for you, as it is not written out in an object`,
      cure,
    );
  }

  #locator(name: string): Placed<Member & { type: 'ObjectProperty' }> | null {
    const all = this.#memberOf(this.#definition, 'locators');
    const object = all && this.#objectOf({ file: all.file, node: all.node.value as Node });
    return object && this.#memberOf(object, name);
  }

  /** Also one that is spread into it. The last counts. */
  #memberOf({ file, node }: Placed<ObjectNode>, key: string): Placed<Member & { type: 'ObjectProperty' }> | null {
    for (const member of node.properties.toReversed()) {
      if (member.type === 'ObjectProperty' && keyOf(member) === key) return { file, node: member };
      const spread = member.type === 'SpreadElement' && this.#objectOf({ file, node: member.argument });
      const inner = spread && this.#memberOf(spread, key);
      if (inner) return inner;
    }
    return null;
  }

  /** Follows a name to its declaration, in its own file or else in another. */
  #objectOf({ file, node }: Placed<Node>): Placed<ObjectNode> | null {
    if (node?.type === 'ObjectExpression') return { file, node };
    if (node?.type === 'TSAsExpression' || node?.type === 'TSSatisfiesExpression')
      return this.#objectOf({ file, node: node.expression });
    if (node?.type !== 'Identifier') return null;
    for (const home of [file, ...this.#files]) {
      const declared = home.nodes
        .flatMap((one) => (one.type === 'VariableDeclaration' ? one.declarations : []))
        .find(({ id, init }) => id.type === 'Identifier' && id.name === node.name && init?.type !== 'Identifier');
      if (declared?.init) return this.#objectOf({ file: home, node: declared.init });
    }
    return null;
  }
}
