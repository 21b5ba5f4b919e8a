/** The brokers that a recommendation needs before rounding up: the point around which its drivers swing. */
import { trafficFor } from "../answer";
import { brokerOf } from "../broker";
import { volumeOf } from "../cost/bill";
import { givenBroker } from "../given-cluster";
import type { Planner } from "../planner";
import type { Recommendation } from "../schema/plan";
import type { SizingScenario } from "../schema/scenario";
import { fewestToCount, pressure } from "../sizing";
import { smallestCount } from "../solve";
import { cloudDisks } from "../storage/options";
import type { Steps } from "./steps";
import { asBuilt } from "./variation";

const PARTS_OF_A_BROKER = 100;

/** Null if no count is enough. */
export function* baseEstimate(
  { knowledge, catalog }: Planner,
  scenario: SizingScenario,
  chosen: Pick<Recommendation, "region" | "jvm" | "cluster">,
): Steps<number | null> {
  const { brokers, storage } = chosen.cluster;
  const traffic = trafficFor(asBuilt(scenario, chosen), knowledge);
  const bought = givenBroker(chosen.cluster, knowledge, traffic.settings);
  const { machine, jvm } = bought;
  // A plan counts its brokers on the best volumes of the type, and then buys smaller ones.
  const best =
    machine.instance &&
    volumeOf(catalog, storage.type) &&
    cloudDisks(machine, machine.instance, knowledge, traffic.settings).find(
      (disk) => disk.storage.type === storage.type,
    );
  const broker = best ? brokerOf(machine, best, jvm, knowledge) : bought;
  yield;
  const parts = smallestCount(
    (tried) => pressure(broker, traffic, tried / PARTS_OF_A_BROKER),
    fewestToCount(traffic) * PARTS_OF_A_BROKER,
    1,
    brokers * PARTS_OF_A_BROKER,
  );
  return parts === null ? null : parts / PARTS_OF_A_BROKER;
}
