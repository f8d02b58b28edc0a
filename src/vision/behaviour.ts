/** Raise it when a detector gives another answer for the same pixels. That undoes every version 2 pass. */
export const DETECTOR_BEHAVIOUR_VERSION = 1;
