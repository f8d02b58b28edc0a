import type { ReactElement } from 'react';
import { Dialog } from './controls.tsx';

const SHORTCUTS: Record<string, [keys: string, does: string][]> = {
  Time: [
    ['Space', 'Play or pause'],
    ['← →', 'One frame; ten with Shift'],
    ['Home End', 'First or last frame'],
    [', .', 'Slower or faster'],
    ['[ ]', 'Last or next change'],
    ['E', 'Next error; last with Shift'],
    ['W S', 'Zoom the timeline'],
    ['I O', 'Mark the first or last frame'],
  ],
  Picture: [
    ['↑ ↓', 'Choose a field'],
    ['Z', 'Zoom to the field'],
    ['+ - 0', 'Zoom in, out, or to fit'],
    ['H', 'Hide the overlays'],
    ['1–7', 'Go to a view'],
  ],
  Label: [
    ['M', 'Mark an event here'],
    ['Enter', "Type the span's value"],
    ['L', 'Go to the look-alikes'],
    ['A', "Accept the bot's reading"],
    ['Delete', 'Remove the label'],
  ],
  Calibrate: [
    ['Enter', 'Place the chosen region'],
    ['← ↑ → ↓', 'Move the box that has focus'],
    ['Shift', 'With arrows: by ten pixels'],
    ['Alt', 'With arrows: resize'],
    ['Space Delete', 'On a mask: paint, or erase'],
  ],
  Changes: [
    ['Ctrl+Z', 'Undo; redo with Shift'],
    ['Ctrl+S', 'Save the script, and replay it'],
  ],
};

export function Shortcuts({ onClose }: { onClose(): void }): ReactElement {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <div className="shortcuts">
        {Object.entries(SHORTCUTS).map(([title, rows]) => (
          <section key={title}>
            <h3>{title}</h3>
            {rows.map(([keys, does]) => (
              <p key={keys} className="row">
                <span className="grow">{does}</span>
                {keys.split(' ').map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </p>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
