import type { Api as ServerApi } from '../../../src/server/api.ts';

export type { Command, FieldKind, Json, PartView, Reading, Readings, Value } from '../../../src/core/bot.ts';
export type { Point, Rect, Size } from '../../../src/core/geometry.ts';
export type { GateReport } from '../../../src/gate/gate.ts';
export type { LabelRow } from '../../../src/recording/label-rows.ts';
export type { BotSnapshot, RunSnapshot } from '../../../src/server/run.ts';
export type { ServerStatus } from '../../../src/server/status.ts';
export type { Moment, ReadingLane, Timeline } from '../../../src/server/tasks/analysis.ts';
export type { Lesson } from '../../../src/server/tasks/gate.ts';
export type { LookAlikes, Stretch } from '../../../src/server/tasks/look-alikes.ts';
export type { Changes, MistakeSpan } from '../../../src/server/tasks/mistakes.ts';
export type { Edit, ProfileInfo } from '../../../src/server/tasks/profiles.ts';
export type { FrameLayout, RecordingInfo } from '../../../src/server/tasks/recordings.ts';
export type { Session } from '../../../src/server/tasks/sessions.ts';
export type { Setting } from '../../../src/server/tasks/settings-form.ts';

/** A kit adds its own calls to this. */
export interface Api extends ServerApi {}
