import { Pause, Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { inWords } from '../../model/format.ts';
import { send } from '../../model/live.ts';
import type { Size } from '../../model/types.ts';
import { Facts, IconButton } from '../../parts/controls.tsx';
import { Badge } from '../../parts/feedback.tsx';
import { Picture } from '../../parts/picture.tsx';
import type { TableView } from './types.ts';

const MARGIN = 12;
const TONES: Record<string, string> = {
  paused: 'warn',
  searching: 'warn',
  held: 'warn',
  'not placed': 'bad',
  'perhaps placed': 'warn',
  betting: 'accent',
  'would bet': 'accent',
  'bet placed': 'good',
};

export function TableCard({
  table,
  picture,
  size,
}: {
  table: TableView;
  picture: ImageBitmap | null;
  size: Size;
}): ReactElement {
  const { number, paused, phase, reason, facts } = table;
  const { x, y, width, height } = table.region;
  const region = { x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
  const lastThree = [0, 1, 2].map((at) => (
    <span key={at} className={`chip ${facts.history[at] ?? ''}`}>
      {facts.history[at] ?? '·'}
    </span>
  ));
  return (
    <section className={`card table-card ${paused ? 'paused' : ''}`} aria-label={`Table ${number}`}>
      <div className="row">
        <h2>Table {number}</h2>
        <Badge tone={TONES[phase]}>{phase}</Badge>
        <span className="grow" />
        <IconButton
          icon={paused ? Play : Pause}
          label={`${paused ? 'Resume' : 'Pause'} table ${number}`}
          onClick={() => send({ name: paused ? 'resume' : 'pause', table: number })}
        />
      </div>
      <div className="table-body">
        <div className="table-picture">
          {picture && <Picture source={picture} part={{ region, size }} label={`Table ${number} now`} />}
        </div>
        <Facts
          facts={[
            ['Timer', <strong key="timer">{facts.timer ?? '–'}</strong>],
            ['Last 3', lastThree],
            ['Pattern', facts.matched],
            ['Decision', facts.decision && inWords(facts.decision)],
          ]}
        />
      </div>
      <p className="muted clip" title={reason}>
        {reason}
      </p>
    </section>
  );
}
