/** The brokers that one design takes, from a quick bound to the count itself. Every region shares them. */
import { type Broker, withDisk } from "../broker";
import { cpu } from "../limits/cpu";
import { networkIn } from "../limits/network-in";
import { networkOut } from "../limits/network-out";
import { partitions } from "../limits/partitions";
import type { Machine } from "../machine";
import { getOrSet } from "../memo";
import { brokersFor } from "../sizing";
import { UNLIMITED_DISK } from "../storage/disk";
import type { Traffic } from "../traffic";
import { brokerBound } from "./bounds";
import { culpritsOf } from "./incurable";
import type { Cause } from "./rejections";

/** No disk relieves these. */
const MACHINE_LIMITS = [networkIn, networkOut, cpu, partitions];

export interface Counts {
  atLeast(broker: Broker): number;
  /** What its machine takes on any storage. 0 where no count is enough, for `needed` to explain. */
  ofMachine(broker: Broker): number;
  /** The count, or why none is enough. */
  needed(broker: Broker, atLeast: number): number | Cause;
}

export function countsOf(traffic: Traffic): Counts {
  const atLeast = brokerBound(traffic);
  const culprits = culpritsOf(traffic);
  const machines = new Map<Machine, number>();
  const options = new Map<Broker, number | Cause>();
  function onAnyStorage(broker: Broker): number {
    const bare = withDisk(broker, UNLIMITED_DISK);
    if (culprits.known(bare)) return 0;
    return brokersFor(bare, traffic, { atLeast: atLeast(bare), limits: MACHINE_LIMITS }) ?? 0;
  }
  return {
    atLeast,
    ofMachine: (broker) => getOrSet(machines, broker.machine, () => onAnyStorage(broker)),
    needed: (broker, least) =>
      getOrSet(
        options,
        broker,
        () =>
          culprits.known(broker) ?? brokersFor(broker, traffic, { atLeast: least }) ?? culprits.find(broker),
      ),
  };
}
