// The X server's RECORD extension, which copies what passes through the server to us, in order.
import { promisify } from 'node:util';
import type { Point } from '../../../core/geometry.ts';
import { type Connection, connect } from './connection.ts';

/** The core protocol and XInput 2 number these alike. */
export const EVENTS = { keyDown: 2, keyUp: 3, buttonDown: 4, buttonUp: 5, move: 6 };
const XINPUT_EVENT = 35;
const EVENT_BYTES = 32;
const NO_OPERATION = 127;
const ALL_CLIENTS = 3;
const CATEGORIES = { fromServer: 0, fromClient: 1, start: 4 };

/** What a mouse or a keyboard did. `detail` is its key or its physical button, and `state` has the modifiers before it. */
export interface DeviceEvent {
  type: number;
  ms: number;
  detail: number;
  at: Point;
  state: number;
}

/** That event as a program was given it. A button is then the one that the user's settings make of it. */
export interface Delivery extends Pick<DeviceEvent, 'type' | 'ms' | 'detail'> {
  clientId: number;
  windowId: number;
}

export interface RecordListener {
  device(event: DeviceEvent): void;
  delivered(delivery: Delivery): void;
  /** The main connection has sent a NoOperation. */
  mark(): void;
}

interface Reply {
  category: number;
  /** Of the program that got or sent it. 0 for a device. */
  xidBase: number;
  data: Buffer;
}

interface Extension {
  CreateContext(context: number, header: number, clients: number[], ranges: object[]): void;
  EnableContext(context: number, onReply: (reply: Reply) => void, onEnd: (error: Error | null) => boolean): void;
}

function tell(event: Buffer, clientId: number, listener: RecordListener): void {
  const [type, detail, ms] = [event[0], event[1], event.readUInt32LE(4)];
  if (type === XINPUT_EVENT) {
    // Only the start of such an event is copied, which is why its place and state are taken from the device's.
    const [ms, detail, windowId] = [12, 16, 24].map((at) => event.readUInt32LE(at));
    listener.delivered({ type: event.readUInt16LE(8), ms, detail, clientId, windowId });
  } else if (clientId !== 0) {
    listener.delivered({ type, ms, detail, clientId, windowId: event.readUInt32LE(12) });
  } else {
    const at = { x: event.readInt16LE(20), y: event.readInt16LE(22) };
    listener.device({ type, ms, detail, at, state: event.readUInt16LE(28) });
  }
}

function extensionOf({ client }: Connection): Promise<Extension> {
  const lacking = new Error('the X server lacks the RECORD extension');
  return promisify(client.require)
    .call(client, 'record')
    .catch(() => Promise.reject(lacking));
}

/** Resolves once it has begun, with the connection that it takes up. It ends when both are closed. */
export async function recordInput(main: Connection, listener: RecordListener): Promise<Connection> {
  const x = await connect();
  try {
    const [control, extension] = await Promise.all([extensionOf(main), extensionOf(x)]);
    // The server no longer listens to a connection that records, so the other must own the context.
    const context = main.client.AllocID();
    // Given several ranges of delivered events, the server leaves XInput's out.
    const range = {
      deviceEvents: { first: EVENTS.keyDown, last: EVENTS.move },
      deliveredEvents: { first: EVENTS.keyDown, last: XINPUT_EVENT },
      coreRequests: { first: NO_OPERATION, last: NO_OPERATION },
    };
    control.CreateContext(context, 0, [ALL_CLIENTS], [range]);
    await main.ask('GetInputFocus');
    await new Promise<void>((begun, refused) => {
      const onReply = ({ category, xidBase, data }: Reply): void => {
        // The library would keep every reply until the last.
        for (const request of Object.values(x.client.replies)) request[3] = undefined;
        if (category === CATEGORIES.start) begun();
        if (category === CATEGORIES.fromClient && xidBase === main.id)
          for (let at = 0; at < data.length; at += 4) listener.mark();
        if (category === CATEGORIES.fromServer)
          for (let at = 0; at + EVENT_BYTES <= data.length; at += EVENT_BYTES)
            tell(data.subarray(at), xidBase, listener);
      };
      extension.EnableContext(context, onReply, (error) => {
        refused(error);
        return true;
      });
    });
    return x;
  } catch (error) {
    x.close();
    throw error;
  }
}
