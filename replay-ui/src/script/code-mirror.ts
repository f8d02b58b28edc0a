// The editor itself. It is loaded only when a script is opened.
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { Annotation, EditorState, RangeSet, StateEffect, StateField, Transaction } from '@codemirror/state';
import { Decoration, EditorView, GutterMarker, gutter, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { changeOf } from '../model/text-changes.ts';

export interface LineMark {
  line: number;
  tone: 'made' | 'failed' | 'current' | 'unrun';
  /** Shown in the margin. */
  note?: string;
}

export interface EditorEvents {
  onChange(text: string): void;
  onSave(): void;
  /** The cursor has been put on this word. */
  onWord(word: string): void;
}

export interface CodeEditor {
  /** A change from disk stays out of the editor's undo, unless it has replaced the user's own text. */
  setText(text: string, isUndoable: boolean): void;
  setMarks(marks: LineMark[]): void;
  showLine(line: number): void;
  destroy(): void;
}

class Note extends GutterMarker {
  readonly text: string;

  constructor({ note = '', tone }: LineMark) {
    super();
    this.text = note;
    this.elementClass = `note-${tone}`;
  }

  override toDOM(): Node {
    return document.createTextNode(this.text);
  }
}

const setMarks = StateEffect.define<LineMark[]>();
const isFromOutside = Annotation.define<boolean>();

/** Marks stay with their lines while the text is edited. */
const marks = StateField.define<{ lines: RangeSet<Decoration>; notes: RangeSet<GutterMarker> }>({
  create: () => ({ lines: RangeSet.empty, notes: RangeSet.empty }),
  update({ lines, notes }, { effects, changes, newDoc }) {
    const given = effects.find((effect) => effect.is(setMarks))?.value as LineMark[] | undefined;
    if (!given) return { lines: lines.map(changes), notes: notes.map(changes) };
    const placed = given.flatMap((mark) =>
      mark.line <= newDoc.lines ? { mark, at: newDoc.line(mark.line).from } : [],
    );
    return {
      lines: Decoration.set(
        placed.map(({ mark, at }) => Decoration.line({ class: `line-${mark.tone}` }).range(at)),
        true,
      ),
      notes: RangeSet.of(
        placed.flatMap(({ mark, at }) => (mark.note ? new Note(mark).range(at) : [])),
        true,
      ),
    };
  },
  provide: (field) => EditorView.decorations.from(field, ({ lines }) => lines),
});

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--accent)' },
  { tag: [tags.string, tags.regexp], color: 'var(--good)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--warn)' },
  { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
]);

const THEME = EditorView.theme({
  '&': { height: '100%', fontSize: '12px' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '20px', scrollbarWidth: 'thin' },
  '.cm-content': { caretColor: 'var(--text)' },
  '.cm-line': { paddingLeft: 'calc(6px + 6ch)', textIndent: '-6ch' },
  '.cm-gutters.cm-gutters': { border: '0', background: 'var(--panel)', color: 'var(--muted)' },
  '.cm-notes .cm-gutterElement': { minWidth: '22px', padding: '0 4px', fontWeight: '600', textAlign: 'right' },
  '.note-made': { color: 'var(--good)' },
  '.note-failed': { color: 'var(--bad)' },
  '.note-unrun': { color: 'var(--warn)' },
  '.line-unrun': { background: 'var(--warn-soft)' },
  '.line-current': { background: 'var(--accent-soft)', boxShadow: '2px 0 var(--accent) inset' },
  '.line-failed': { background: 'var(--bad-soft)', boxShadow: '2px 0 var(--bad) inset' },
});

export function createEditor(host: HTMLElement, label: string, text: string, events: EditorEvents): CodeEditor {
  // In a shadow root its styles need no style element, which the page's security policy forbids.
  const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
  const save = (): boolean => {
    events.onSave();
    return true;
  };
  const listener = EditorView.updateListener.of(({ docChanged, state, transactions }) => {
    if (docChanged && !transactions.some((one) => one.annotation(isFromOutside))) events.onChange(state.doc.toString());
    const word = transactions.some((one) => one.isUserEvent('select')) && state.wordAt(state.selection.main.head);
    if (word) events.onWord(state.sliceDoc(word.from, word.to));
  });
  const extensions = [
    gutter({ class: 'cm-notes', markers: (view) => view.state.field(marks).notes }),
    lineNumbers(),
    marks,
    history(),
    indentOnInput(),
    bracketMatching(),
    javascript({ typescript: true }),
    syntaxHighlighting(COLOURS),
    keymap.of([{ key: 'Mod-s', run: save }, ...defaultKeymap, ...historyKeymap]),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    THEME,
    listener,
  ];
  const view = new EditorView({ root, parent: root, state: EditorState.create({ doc: text, extensions }) });
  return {
    setText(next, isUndoable) {
      const shown = view.state.doc.toString();
      const annotations = [isFromOutside.of(true), Transaction.addToHistory.of(isUndoable)];
      if (next !== shown) view.dispatch({ changes: changeOf(shown, next), annotations });
    },
    setMarks: (given) => view.dispatch({ effects: setMarks.of(given) }),
    showLine(line) {
      const { doc } = view.state;
      view.dispatch({ effects: EditorView.scrollIntoView(doc.line(Math.min(line, doc.lines)).from, { yMargin: 60 }) });
    },
    destroy: () => view.destroy(),
  };
}
