import type { Api as ServerApi } from '../../../src/server/api.ts';

export type { BotView, Command, FieldKind, Json, PartView, Reading, Readings, Value } from '../../../src/core/bot.ts';
export type { Point, Rect, Size } from '../../../src/core/geometry.ts';
export type { LabelRow } from '../../../src/recording/label-rows.ts';
export type { BotSnapshot, RunSnapshot } from '../../../src/server/run.ts';
export type { ServerStatus } from '../../../src/server/status.ts';
export type { MistakeSpan, ShownMoment as Moment } from '../../../src/server/tasks/analysis.ts';
export type { Choice } from '../../../src/server/tasks/difference.ts';
export type { Footage } from '../../../src/server/tasks/footage.ts';
export type { FrameLayout } from '../../../src/server/tasks/frames.ts';
export type { ShownReport, TeachSummary } from '../../../src/server/tasks/gate.ts';
export type { LabelChange } from '../../../src/server/tasks/labels.ts';
export type { LookAlikes, Stretch } from '../../../src/server/tasks/look-alikes.ts';
export type { Need } from '../../../src/server/tasks/needs.ts';
export type { Edit, ProfileInfo } from '../../../src/server/tasks/profiles.ts';
export type { RecordingInfo } from '../../../src/server/tasks/recordings.ts';
export type { ShownRepair } from '../../../src/server/tasks/script/checks.ts';
export type { Match } from '../../../src/server/tasks/script/matches.ts';
export type { SourceFile } from '../../../src/server/tasks/script/source.ts';
export type { ShownStep } from '../../../src/server/tasks/script/steps.ts';
export type { Session } from '../../../src/server/tasks/sessions.ts';
export type { Setting } from '../../../src/server/tasks/settings-form.ts';
export type { Changes, ReadingLane, Timeline, TimelineEntry } from '../../../src/server/tasks/timeline.ts';

/** A kit adds its own calls to this. */
export interface Api extends ServerApi {}
