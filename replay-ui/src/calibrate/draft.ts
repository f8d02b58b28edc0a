import { useMemo } from 'react';
import type { DraftProps } from '../kits/kit.ts';
import { panelsOf } from '../kits/registry.ts';
import { withEdits } from '../model/boxes.ts';
import { useCalibration } from '../model/calibration.ts';
import { boxesOf } from '../model/profile-boxes.ts';
import type { Edit, ProfileInfo } from '../model/types.ts';

/** The profile as it is on show, and the edits by which that differs from the file. */
export function useDraft(info: ProfileInfo): DraftProps & { edits: Edit[] } {
  const { saving, dragging, part: wanted } = useCalibration();
  return useMemo(() => {
    const { boxes, partCount } = panelsOf(info.bot).calibration ?? {};
    const edits = [...saving.flat(), ...dragging];
    const content = withEdits(info.content, edits);
    const part = wanted <= (partCount?.(content) ?? 0) ? wanted : 0;
    const plain = boxesOf(info, content);
    return { info, content, edits, part, boxes: boxes?.(info, content, part, plain) ?? plain };
  }, [info, saving, dragging, wanted]);
}
