import { Keyboard, Moon, Redo2, Sun, Undo2 } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import icon from '../icon.svg';
import { ModeBadge } from '../live/mode.tsx';
import { inWords } from '../model/format.ts';
import { move, useHistory } from '../model/history.ts';
import { useKeys } from '../model/keys.ts';
import { go, usePlace, VIEWS } from '../model/place.ts';
import { useAnswer } from '../model/query.ts';
import { workspace } from '../model/studio.ts';
import { toggleTheme, useTheme } from '../model/theme.ts';
import { IconButton } from './controls.tsx';
import { Shortcuts } from './shortcuts.tsx';

function UndoButtons(): ReactElement {
  const { undo, redo } = useHistory();
  useKeys({ 'mod+z': () => move('undo'), 'mod+shift+z': () => move('redo'), 'mod+y': () => move('redo') });
  return (
    <>
      <IconButton
        icon={Undo2}
        label="Undo"
        title={`Undo ${undo.at(-1)?.name ?? ''}`}
        keys="Ctrl+Z"
        disabled={undo.length === 0}
        onClick={() => move('undo')}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        title={`Redo ${redo.at(-1)?.name ?? ''}`}
        keys="Ctrl+Shift+Z"
        disabled={redo.length === 0}
        onClick={() => move('redo')}
      />
    </>
  );
}

export function TopBar(): ReactElement {
  const current = usePlace(({ view }) => view);
  const { dark } = useTheme();
  const name = useAnswer(workspace).data?.name;
  const [helping, setHelping] = useState(false);
  useKeys({
    '?': () => setHelping(true),
    ...Object.fromEntries(VIEWS.map((view, at) => [at + 1, () => go({ view })])),
  });
  return (
    <header className="top-bar">
      <img src={icon} alt="" width="18" height="18" />
      <h1>Reelbot</h1>
      <nav aria-label="Views">
        {VIEWS.map((view, at) => (
          <button
            key={view}
            type="button"
            title={`${inWords(view)} (${at + 1})`}
            aria-current={view === current && 'page'}
            onClick={() => go({ view })}
          >
            {inWords(view)}
          </button>
        ))}
      </nav>
      <span className="grow" />
      <ModeBadge />
      <span className="muted clip wide" title="The workspace">
        {name}
      </span>
      <UndoButtons />
      <IconButton icon={Keyboard} label="Keys" keys="?" onClick={() => setHelping(true)} />
      <IconButton
        icon={dark ? Sun : Moon}
        label={dark ? 'Use the light theme' : 'Use the dark theme'}
        onClick={toggleTheme}
      />
      {helping && <Shortcuts onClose={() => setHelping(false)} />}
    </header>
  );
}
