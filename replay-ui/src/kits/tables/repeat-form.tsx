import type { ReactElement } from 'react';
import { valueAt } from '../../model/boxes.ts';
import { editProfile } from '../../model/calibration.ts';
import type { ProfileInfo, Size } from '../../model/types.ts';
import { submitted } from '../../parts/controls.tsx';
import { columnsOf, originsOf, repeatTable } from './boxes.ts';

export function RepeatForm({ content, size }: { content: ProfileInfo['content']; size: Size }): ReactElement {
  const tables = originsOf(content).length;
  if (
    tables === 0 ||
    ![
      ['layout', 'timer'],
      ['tables', 0, 'timer'],
      ['tables', 0, 'layout', 'timer'],
    ].some((path) => valueAt(content, path))
  )
    return <p className="muted">Draw the regions of the top left table first.</p>;
  const across = columnsOf(content) ?? tables;
  const repeat = submitted(({ columns, rows }) =>
    editProfile(repeatTable(content, size, Number(columns), Number(rows))),
  );
  return (
    <>
      <form className="form across" onSubmit={repeat}>
        <label>
          Columns
          <input name="columns" type="number" required min="1" max="8" defaultValue={across} />
        </label>
        <label>
          Rows
          <input name="rows" type="number" required min="1" max="8" defaultValue={tables / across} />
        </label>
        <button type="submit">Repeat</button>
      </form>
      <p className="muted">
        Then drag the last table into place, and those between follow it. Any other table moves alone, as does the last
        with Alt held.
      </p>
      {tables > 1 && (
        <button
          type="button"
          onClick={() => editProfile([{ path: ['tables'], value: (content.tables as []).slice(0, -1) }])}
        >
          Remove table {tables}
        </button>
      )}
    </>
  );
}
