/** One number from a colour. The weights and the bias are in 32768ths. */
export interface Channel {
  red: number;
  green: number;
  blue: number;
  bias: number;
}

/** BT.601 luma, rounded as OpenCV rounds it. */
export const GREY: Channel = { red: 9798, green: 19235, blue: 3735, bias: 16384 };

/** Differences between two colours, for patterns that grey does not show. */
export const OPPONENTS: readonly Channel[] = [
  { red: 16384, green: -16384, blue: 0, bias: 128 * 32768 },
  { red: 16384, green: 0, blue: -16384, bias: 128 * 32768 },
  { red: 0, green: 16384, blue: -16384, bias: 128 * 32768 },
];

export function channelValue(channel: Channel, rgba: Uint8Array, at: number): number {
  return (channel.red * rgba[at] + channel.green * rgba[at + 1] + channel.blue * rgba[at + 2] + channel.bias) >> 15;
}
