import { Check, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { count, formatPercent } from '../model/format.ts';
import { Badge } from './feedback.tsx';

/** A recording's result in the gate. It is green only with no errors. */
export function Verdict({
  passed,
  accuracy,
  errors,
}: {
  passed: boolean;
  accuracy: number;
  errors: number;
}): ReactElement {
  return (
    <Badge tone={passed ? (errors > 0 ? 'warn' : 'good') : 'bad'}>
      {passed ? <Check /> : <X />} {passed ? 'Passes' : 'Fails'} {formatPercent(accuracy)}
      {errors > 0 && `, ${count(errors, 'error')}`}
    </Badge>
  );
}
