import type { ComponentType, ReactElement } from 'react';
import type { DashboardProps } from '../live/dashboard.tsx';
import type { Box, Content } from '../model/boxes.ts';
import type { Question } from '../model/notice.ts';
import type { Moment, ProfileInfo, Readings, Session } from '../model/types.ts';

export interface DraftProps {
  info: ProfileInfo;
  content: Content;
  boxes: Box[];
  /** The part of the game whose own boxes are edited, or 0 for what all parts share. */
  part: number;
}

/** What a bundled bot puts in the UI, in place of or beside what any bot gets. */
export interface KitPanels {
  Dashboard: ComponentType<DashboardProps>;
  commands?: Record<string, { icon: ReactElement; title: string }>;
  /** Whether a session holds this bot's files, for when its config cannot say whose it is. */
  isIn?(session: Session): boolean;
  SessionMain?: ComponentType<{ session: Session }>;
  SessionSide?: ComponentType<{ session: Session }>;
  MomentDetail?: ComponentType<{ moment: Moment }>;
  /** How far the window of an event's label reaches from the frame at which it is marked. */
  eventReach?: { beforeMs: number; afterMs: number };
  calibration?: {
    /** `plain` are the boxes that the profile's settings give. */
    boxes?(info: ProfileInfo, content: Content, part: number, plain: Box[]): Box[];
    /** What this bot needs set up beyond its boxes and pictures, with the title of the step for it. */
    missing?(content: Content): { text: string; step: string }[];
    /** What is asked before the setting at this path is emptied. */
    beforeEmptying?(path: string[]): Question | undefined;
    partCount?(content: Content): number;
    /** The fields that the overlay draws, or that should not be drawn. */
    drawsField?(field: string): boolean;
    Overlay?: ComponentType<DraftProps & { scale: number; readings: Readings }>;
    AboveRegions?: ComponentType<DraftProps>;
    AfterRegions?: ComponentType<DraftProps>;
    InTemplates?: ComponentType<{ info: ProfileInfo }>;
    /** Beside the button that cuts a template. `name` gives what is typed. */
    TemplateTool?: ComponentType<{ info: ProfileInfo; name(): string }>;
    AfterTemplates?: ComponentType<DraftProps>;
    /** It is set up by its regions and digits, and pictures are optional. */
    readsNumbers?: boolean;
  };
}
