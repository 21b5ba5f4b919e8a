/** A second cluster in another region that can take the mirrored topics' load, and what feeds it. */
import { least, sum } from "d3-array";
import { crossRegionPrice } from "@/lib/catalog/cross-region";
import { descriptorOf } from "@/lib/catalog/providers";
import { trafficFor } from "@/lib/model/answer";
import { givenCandidate } from "@/lib/model/check";
import { discountCharges } from "@/lib/model/cost/bill";
import { type Charge, costRow, priceOf } from "@/lib/model/cost/charge";
import { instanceCharges, rateOf } from "@/lib/model/cost/instances";
import { CROSS_REGION, MIRROR_WORKERS } from "@/lib/model/cost/services";
import { storagePhrase } from "@/lib/model/headline";
import type { Planner } from "@/lib/model/planner";
import type { Recommendation, Standby } from "@/lib/model/schema/plan";
import type { SizingScenario } from "@/lib/model/schema/scenario";
import type { Traffic } from "@/lib/model/traffic";
import { instanceLabel, OWN_REGION } from "@/lib/model/vocabulary";
import { isMirrored, workloadsOf } from "@/lib/model/workloads";
import { GiB, HOURS_PER_MONTH, MB, SECONDS_PER_MONTH } from "@/lib/units/constants";
import { formatNumber, formatRate } from "@/lib/units/format";
import { usdIfKnown } from "@/lib/units/totals";
import { asBuilt, mapWorkloads } from "./analysis/variation";

/** Assumed. MirrorMaker decompresses and compresses every record, so this is of uncompressed bytes. */
const MIRRORED_BYTES_A_VCPU = 10 * MB;
const WORKER_VCPU = { least: 2, most: 8 };

/** The mirrored topics alone, in the standby's region. Filters that name another cloud's hardware stay behind. */
function standbyScenario(scenario: SizingScenario, region: string, primary: string): SizingScenario {
  const { families, instances, storage, ...placement } = scenario.placement ?? {};
  const sameHardware = descriptorOf(region) === descriptorOf(primary);
  return {
    ...scenario,
    standby: undefined,
    cluster: undefined,
    goals: { ...scenario.goals, monthlyUsd: undefined },
    servers: region === OWN_REGION ? scenario.servers : undefined,
    workload: undefined,
    workloads: workloadsOf(scenario).filter((workload) => isMirrored(workload, scenario)),
    placement: { ...placement, ...(sameHardware && { families, instances, storage }), regions: [region] },
    pricing: { ...scenario.pricing, staffUsdPerMonth: undefined },
  };
}

function workerCharges({ catalog }: Planner, regionId: string, { settings, topics }: Traffic): Charge[] {
  const peak = sum(topics, (topic) => topic.messagesPerSecond * topic.workload.messageBytes);
  const workersOf = (vcpu: number): number => Math.ceil(peak / (vcpu * MIRRORED_BYTES_A_VCPU)) + 1;
  const wordsOf = (vcpu: number, name: string) => (): ReturnType<Charge["words"]> => ({
    label: `MirrorMaker workers: ${name}`,
    arithmetic: `${formatRate(peak)} at the peak ÷ (${vcpu} vCPUs × ${formatRate(MIRRORED_BYTES_A_VCPU)}, assumed), and one to spare = ${formatNumber(workersOf(vcpu))}`,
  });
  const region = catalog.region(regionId);
  const family = descriptorOf(regionId)?.usualFamily;
  const rates = [...catalog.instances.values()]
    .filter(
      (each) => each.family === family && each.vcpu >= WORKER_VCPU.least && each.vcpu <= WORKER_VCPU.most,
    )
    .flatMap((instance) => (region ? rateOf(instance, region, settings) : []));
  const rate = least(rates, ({ instance, netUsd }) => workersOf(instance.vcpu) * netUsd);
  if (!rate) {
    const vcpu = WORKER_VCPU.least;
    const shared = { source: "Assumed: they run on machines that you already have", date: null };
    const price = priceOf(settings, MIRROR_WORKERS, region ? null : 0, shared);
    const words = wordsOf(vcpu, `${vcpu} vCPUs`);
    return [
      {
        item: "mirror-workers",
        group: "compute",
        quantity: workersOf(vcpu),
        unit: "worker-months",
        price,
        words,
      },
    ];
  }
  const { vcpu, name } = rate.instance;
  return instanceCharges("instances", rate, workersOf(vcpu)).map((charge, index) => ({
    ...charge,
    item: charge.item.replace("instances", "mirror-workers"),
    words: wordsOf(vcpu, `${name}, ${index === 0 ? rate.terms : "discount"}`),
  }));
}

function transferCharge(from: string, to: string, { settings, topics }: Traffic): Charge {
  const mean = sum(topics, (topic) => topic.averageBytesPerSecond);
  const listed = crossRegionPrice(from, to);
  return {
    item: "cross-region",
    group: "traffic",
    quantity: (mean * SECONDS_PER_MONTH) / GiB,
    unit: "GiB",
    price: priceOf(settings, CROSS_REGION, listed?.usd, listed),
    words: () => ({
      label: `Traffic from ${from} to ${to}`,
      arithmetic: `${formatRate(mean)} × ${HOURS_PER_MONTH} hours`,
    }),
  };
}

/** `keep` narrows the search, as to the machines that an earlier answer chose. */
export function standbyOf(
  planner: Planner,
  scenario: SizingScenario,
  primary: Pick<Recommendation, "region">,
  keep: (scenario: SizingScenario) => SizingScenario = (same) => same,
): Standby | undefined {
  if (!scenario.standby) return undefined;
  const { region } = scenario.standby;
  const afterFailover = keep(standbyScenario(scenario, region, primary.region));
  const sized = planner.cheapest(afterFailover);
  if (!sized)
    return {
      region,
      headline: planner.plan(afterFailover).headline,
      monthlyUsd: null,
      costs: [],
      arithmetic: [],
    };

  // Until a failover nobody reads it, so its consumers' traffic is not billed.
  const waiting = mapWorkloads(asBuilt(afterFailover, sized), (workload) => ({
    ...workload,
    consumerGroups: 0,
    laggingGroups: 0,
  }));
  const traffic = trafficFor(afterFailover, planner.parameters);
  const mirroring = [
    ...workerCharges(planner, region, traffic),
    transferCharge(primary.region, region, traffic),
  ];
  const discount = region === OWN_REGION ? 0 : traffic.settings.pricing.discountPercent;
  const { charges } = givenCandidate(waiting, planner.parameters).candidate;
  const costs = [...charges, ...mirroring, ...discountCharges(mirroring, discount)].map(costRow);
  const { instance, storage, jvm, brokers, cluster, kafka } = sized;
  const mirrored = traffic.topics.length;
  return {
    region,
    headline: `${formatNumber(brokers)} × ${instanceLabel(instance)} on ${storagePhrase(storage)} in ${region}`,
    sized: { instance, storage, jvm, brokers, cluster, kafka },
    monthlyUsd: usdIfKnown(costs.map((row) => row.monthlyUsd)),
    costs,
    arithmetic: [
      `It is sized for the whole load of ${formatNumber(mirrored)} of ${formatNumber(workloadsOf(scenario).length)} workloads, with their consumers, and billed with none until a failover`,
      "MirrorMaker reads each of them once, which the first cluster carries as one more consumer group",
      "Mirroring is asynchronous: a failover loses what was not yet copied, and transactions are not atomic in the copy",
    ],
  };
}
