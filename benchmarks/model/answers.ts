/** How good the default answer is. Runs inside the bundle that `benchmarks/model.ts` makes, and prints JSON. */
import { randomLcg } from "d3-random";
import { publishedParameters } from "@/lib/calibration/published";
import { builtInCatalog } from "@/lib/catalog";
import { plannerOf } from "@/lib/model/planner";
import { exhaustivePick } from "./exhaustive";

const SEEDED_LOADS = 90;
const REGIONS = ["aws/us-east-1", "gcp/us-central1", "azure/eastus"];
/** The bills are those of model 1.0.0 with settings chosen for each load, at twice the peak with a zone lost. */
const LOADS = [
  { messagesPerSecond: 2000, retentionHours: 168, consumerGroups: 2, expertUsd: 884 },
  { messagesPerSecond: 100_000, retentionHours: 24, consumerGroups: 2, expertUsd: 16_184 },
  { messagesPerSecond: 20_000, retentionHours: 8760, consumerGroups: 2, expertUsd: 16_544 },
  { messagesPerSecond: 1_500_000, retentionHours: 72, consumerGroups: 3, expertUsd: 243_749 },
];

const parameters = publishedParameters(builtInCatalog);
const planner = plannerOf(parameters);

const bills = LOADS.map(({ expertUsd, ...load }) => {
  const scenario = { workload: { ...load, messageBytes: 1000 } };
  const { cluster, kafka, instance } = planner.plan(scenario, { limit: 1 }).recommendations[0]!;
  const { monthlyUsd, uncertainty } = planner.check({ ...scenario, cluster, kafka }, { uncertainty: true });
  return {
    load: `${load.messagesPerSecond}/s for ${load.retentionHours} h`,
    pick: `${cluster.brokers} × ${instance}`,
    usd: Math.round(monthlyUsd ?? NaN),
    expertUsd,
    "% above": Number((100 * ((monthlyUsd ?? NaN) / expertUsd - 1)).toFixed(1)),
    "chance of not saturating": uncertainty?.chanceNotSaturated,
  };
});

const random = randomLcg(18);
const between = (low: number, high: number): number => Math.round(low * (high / low) ** random());
const same = Array.from({ length: SEEDED_LOADS }, (_, index) => {
  const rate = between(500, 3e6);
  const workload = {
    messagesPerSecond: rate,
    messageBytes: between(100, 10_000),
    retentionHours: between(1, 2000),
    consumerGroups: between(1, 5),
    ...(random() < 0.3 && { partitions: between(12, 3000) }),
    ...(random() < 0.3 && { messagesPerSecondRange: { low: rate / 1.5, high: rate * 1.5 } }),
  };
  const scenario = { workload, placement: { regions: [REGIONS[index % REGIONS.length]!] } };
  const [pick, wanted] = [planner.cheapest(scenario), exhaustivePick(scenario, parameters)];
  return pick?.instance === wanted?.best.machine.id && pick?.monthlyUsd === wanted?.usd;
}).filter(Boolean).length;

console.log(JSON.stringify({ bills, same, of: SEEDED_LOADS }));
