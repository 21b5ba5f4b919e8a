/** A broker copies from the leaders with whatever live traffic leaves free, headroom included. */
import { type Broker, networkSupply } from "../broker";
import type { Load } from "../load";
import { returningPerSurvivor } from "./backlog";
import { readSupply, writeShare } from "./disk-read";
import { writeSupply } from "./disk-write";
import { liveEgress } from "./network-out";

/** Something that the copy passes through: the share that live traffic takes, and its rate when free. */
interface Path {
  name: string;
  busy: number;
  bytesPerSecond: number;
}

const pathNamed = (name: string): Path => ({ name, busy: NaN, bytesPerSecond: NaN });
const PATHS = [
  pathNamed("its network"),
  pathNamed("its disks"),
  pathNamed("the leaders' network"),
  pathNamed("the leaders' disks"),
] as const;

/** Each call fills the same four, since a plan asks ten thousand times. */
function paths(broker: Broker, load: Load): readonly Path[] {
  const network = networkSupply(broker);
  const reads = readSupply(broker);
  const leaders = 1 / returningPerSurvivor(load);
  const diskBusy = writeShare(broker, load);
  PATHS[0].busy = load.writeBytes / network;
  PATHS[0].bytesPerSecond = network;
  PATHS[1].busy = diskBusy;
  PATHS[1].bytesPerSecond = broker.disk.cold?.writeBytesPerSecond ?? writeSupply(broker, load);
  PATHS[2].busy = liveEgress(broker, load) / network;
  PATHS[2].bytesPerSecond = network * leaders;
  PATHS[3].busy = diskBusy + load.laggingBytes / reads;
  PATHS[3].bytesPerSecond = reads * leaders;
  return PATHS;
}

export const spare = ({ busy, bytesPerSecond }: Path): number => (1 - busy) * bytesPerSecond;
export const narrowest = (broker: Broker, load: Load): Path => ({
  ...paths(broker, load).reduce((a, b) => (spare(b) < spare(a) ? b : a)),
});

/** Null if live traffic leaves nothing to copy with. */
export function copySeconds(broker: Broker, load: Load, bytes: number): number | null {
  const rate = spare(narrowest(broker, load));
  return rate > 0 ? bytes / rate : null;
}

/** Stated as bandwidth, which stays finite when overloaded; it passes 100% exactly when this rate cannot be had. */
export function copyUse(broker: Broker, load: Load, rate: number): number {
  let use = 0;
  for (const { busy, bytesPerSecond } of paths(broker, load))
    use = Math.max(use, busy + rate / bytesPerSecond);
  return use;
}
