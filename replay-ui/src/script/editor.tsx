import { type ReactElement, useEffect, useRef, useState } from 'react';
import { useKeys } from '../model/keys.ts';
import { complain } from '../model/notice.ts';
import { usePlace } from '../model/place.ts';
import { useAnswer } from '../model/query.ts';
import {
  coverage,
  type Line,
  lineIn,
  locatorsOf,
  saveDrafts,
  setDraft,
  shownText,
  useDrafts,
  useScriptWork,
  useVerdict,
} from '../model/script.ts';
import { profile, shownFrame } from '../model/studio.ts';
import type { SourceFile } from '../model/types.ts';
import { Problem } from '../parts/feedback.tsx';
import type { CodeEditor, EditorEvents, LineMark } from './code-mirror.ts';

const MOST_NUMBERS = 2;

/** The steps that each line made, the line that fails, the one that the frame on show is at, and those that never ran. */
function useMarks(path: string, file: string): LineMark[] {
  const verdict = useVerdict();
  const { data: info, error } = useAnswer(profile);
  const now = lineIn(String(useAnswer(shownFrame).data?.moment?.view?.parts[0]?.facts.line));
  const failed = lineIn(error ?? info?.problem, path) ?? (verdict?.newAction ? null : lineIn(verdict?.failure?.line));
  const unrun = useAnswer(coverage).data?.unrunLines ?? [];
  const steps = (verdict?.lines ?? []).map((line) => lineIn(line));
  const isAt = (a: Line | null, b: Line | null): boolean => a?.file === b?.file && a?.line === b?.line;
  const mark = (at: Line | null, tone: LineMark['tone'], note?: string): LineMark[] =>
    at?.file === file ? [{ line: at.line, tone, note }] : [];
  const made = steps.flatMap((line, at) => {
    const numbers = steps.flatMap((other, index) => (isAt(line, other) ? index + 1 : []));
    const note = numbers.slice(0, MOST_NUMBERS).join(',') + (numbers.length > MOST_NUMBERS ? '…' : '');
    return numbers[0] === at + 1 && !isAt(line, failed) ? mark(line, 'made', note) : [];
  });
  return [
    ...unrun.flatMap((line) =>
      mark(line, 'unrun', [failed, ...steps].some((one) => isAt(one, line)) ? undefined : '○'),
    ),
    ...made,
    ...(verdict ? mark(now, 'current') : []),
    ...mark(failed, 'failed', `✕${verdict?.failure?.step ?? ''}`),
  ];
}

interface CodeProps {
  path: string;
  file: SourceFile;
  text: string;
  isInConflict: boolean;
}

function Code({ path, file, text, isInConflict }: CodeProps): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<CodeEditor | null>(null);
  const latest = useRef({ file, text });
  latest.current = { file, text };
  const marks = useMarks(path, file.name);
  const shownLine = useScriptWork((work) => work.shownLine);
  useEffect(() => {
    const events: EditorEvents = {
      onChange: (typed) => setDraft(path, latest.current.file, typed),
      onSave: () => saveDrafts(path),
      onWord: (word) => locatorsOf(profile.data).includes(word) && usePlace.setState({ field: word }),
    };
    let [made, isWanted] = [null as CodeEditor | null, true];
    import('./code-mirror.ts').then(({ createEditor }) => {
      if (!isWanted) return;
      made = createEditor(host.current as HTMLElement, `The code of ${file.name}`, latest.current.text, events);
      setEditor(made);
    }, complain);
    return () => {
      isWanted = false;
      made?.destroy();
    };
  }, [path, file.name]);
  const wasInConflict = useRef(false);
  useEffect(() => {
    editor?.setText(latest.current.text, wasInConflict.current);
    wasInConflict.current = isInConflict;
  }, [editor, text, isInConflict]);
  // Lines are numbered as they were saved, so while there is typing the marks are left where the editor has moved them.
  const isSaved = text === file.text;
  useEffect(
    () => (isSaved ? editor?.setMarks(marks) : undefined),
    [editor, isSaved, file.revision, JSON.stringify(marks)],
  );
  useEffect(() => (shownLine?.file === file.name ? editor?.showLine(shownLine.line) : undefined), [editor, shownLine]);
  return <div ref={host} className="code-editor" />;
}

export function Editor({ path, files }: { path: string; files: SourceFile[] }): ReactElement {
  const drafts = useDrafts(path);
  const name = useScriptWork((work) => work.shownLine?.file);
  const file = files.find((one) => one.name === name) ?? files[0];
  const { text, isInConflict } = shownText(file, drafts[file.name]);
  const isTyped = (one: SourceFile): boolean => shownText(one, drafts[one.name]).text !== one.text;
  const isUnsaved = files.some(isTyped);
  useKeys({ 'mod+s': () => saveDrafts(path) });
  return (
    <section className="code" aria-label="Code">
      <div className="toolbar">
        {files.length === 1 ? (
          <b className="clip" title={`${path}/${file.name}`}>
            {file.name}
          </b>
        ) : (
          <select
            aria-label="File"
            value={file.name}
            onChange={({ target }) => useScriptWork.setState({ shownLine: { file: target.value, line: 1 } })}
          >
            {files.map((one) => (
              <option key={one.name} value={one.name}>
                {one.name}
                {isTyped(one) && ' *'}
              </option>
            ))}
          </select>
        )}
        <span className="grow" />
        <span className="muted" role="status">
          {isUnsaved ? 'Not saved' : 'Saved'}
        </span>
        <button
          type="button"
          className={isUnsaved ? 'primary' : ''}
          title="Ctrl+S"
          disabled={!isUnsaved || isInConflict}
          onClick={() => saveDrafts(path)}
        >
          Save and replay
        </button>
      </div>
      {isInConflict && (
        <div className="section">
          <Problem
            text={`The same lines of ${file.name} have been changed on disk, so it cannot be saved.\nOnce you have loaded that, Ctrl+Z in the editor brings your own text back.`}
          />
          <button type="button" onClick={() => setDraft(path, file, file.text)}>
            Load the file from disk
          </button>
        </div>
      )}
      <Code key={`${path} ${file.name}`} path={path} file={file} text={text} isInConflict={isInConflict} />
    </section>
  );
}
