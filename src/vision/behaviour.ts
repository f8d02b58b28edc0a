/** Raise it when a detector gives another answer for the same pixels. That undoes every pass. */
export const DETECTOR_BEHAVIOUR_VERSION = 2;
