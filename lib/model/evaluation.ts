/** Everything that a plan or a check says about one cluster. */
import { sum } from "d3-array";
import { GB, SECONDS_PER_HOUR, SECONDS_PER_MONTH } from "@/lib/units/constants";
import { clientTuningOf } from "./client-tuning";
import { baselinesOf } from "./baselines";
import type { Broker } from "./broker";
import { costRow } from "./cost/charge";
import type { ModelParameters } from "./parameters";
import { headlineOf } from "./headline";
import { headroomWorking } from "./headroom";
import { predictLatency } from "./latency/predict";
import { LIMITS } from "./limits";
import type { Limit } from "./limits/limit";
import { minimum, obstacle } from "./limits/minimum";
import { rebuild, rebuildSeconds } from "./limits/rebuild";
import { recoverySeconds } from "./limits/recovery";
import { clusterCount, type Load, loadOf } from "./load";
import { layoutsOf, logsOf } from "./logs/report";
import type { Evaluation, Estimate, LimitUse } from "./schema/plan";
import { type Candidate, clusterOf } from "./search/candidate";
import type { Settings } from "./settings";
import { brokersNeeded, healthyLoad, highestBy } from "./sizing";
import type { Traffic } from "./traffic";
import { type Grade, GRADES, LIMIT_LABELS, type LimitId, STATE_IDS } from "./vocabulary";

export function estimatesBehind(limit: Limit, broker: Broker, load: Load): Estimate[] {
  const own = limit
    .estimates(broker, load)
    .map((key) => broker.estimates[key])
    .filter((estimate) => estimate !== undefined);
  return limit.id === "disk-write" ? [...own, ...broker.disk.sources()] : own;
}

/** A user's run settles a limit. Without one, a rating that is only borrowed spoils it. */
function gradeOf(limit: Limit, [first, ...rest]: Estimate[]): Grade {
  if (!first) return "specified";
  const settled = GRADES.indexOf(first.grade) < GRADES.indexOf("published");
  return !settled && limit.id === "disk-write" && rest.some(({ grade }) => grade === "assumed")
    ? "assumed"
    : first.grade;
}

function limitUse(
  limit: Limit,
  { best, broker, brokers }: Candidate,
  traffic: Traffic,
  states: (Load | null)[],
  cited: Map<string, Estimate>,
): LimitUse {
  const uses = states.map((load) => load && limit.utilization(broker, load));
  const useIn = ({ state }: Load): number => uses[STATE_IDS.indexOf(state)] ?? 0;
  const planned = traffic.loads(brokers);
  // Its time is always that with one broker down, whether or not a longest time is set.
  const worst =
    (limit === rebuild && planned.find(({ state }) => state === "broker-down")) || highestBy(planned, useIn);
  const figures = estimatesBehind(limit, broker, worst);
  for (const estimate of figures) cited.set(estimate.id, estimate);
  const blocked = limit === minimum ? obstacle(traffic.settings) : null;
  const [healthy = null, brokerDown = null, zoneDown = null, catchingUp = null] = uses;
  return {
    id: limit.id,
    label: LIMIT_LABELS[limit.id],
    utilization: useIn(worst),
    target: traffic.settings.targets[limit.id],
    brokersNeeded: blocked ? null : brokersNeeded(limit, best, traffic),
    state: worst.state,
    states: { healthy, "broker-down": brokerDown, "zone-down": zoneDown, "catching-up": catchingUp },
    grade: gradeOf(limit, figures),
    figures: figures.map(({ id }) => id),
    arithmetic: limit.arithmetic(broker, worst),
    remedy: blocked?.remedy ?? limit.remedy,
  };
}

function unitCostsOf(usd: number | null, { workloads }: Settings): Evaluation["unitCosts"] {
  const millions = (sum(workloads, (each) => each.messagesPerSecond) * SECONDS_PER_MONTH) / 1e6;
  const gigabytes =
    (sum(workloads, (each) => each.messagesPerSecond * each.messageBytes) * SECONDS_PER_MONTH) / GB;
  return {
    usdPerGB: usd === null ? null : usd / gigabytes,
    usdPerMillionMessages: usd === null ? null : usd / millions,
    millionMessagesPerCent: usd ? millions / (usd * 100) : null,
  };
}

export interface Findings {
  bottleneck: LimitId;
  headroom: number;
  /** The broker that `headroom` was found for, if not the candidate's best. */
  roomiest?: Broker;
  maxIngressBytesPerSecond: number;
  sharedUsd: number;
}

/** Adds the figures that it cites to `cited`. */
export function evaluate(
  candidate: Candidate,
  findings: Findings,
  parameters: ModelParameters,
  traffic: Traffic,
  cited: Map<string, Estimate>,
): Evaluation {
  const { broker, brokers, tariff, usd } = candidate;
  const { machine, disk, jvm } = broker;
  const { settings, topics } = traffic;
  const states = STATE_IDS.map((state) => loadOf(topics, settings, brokers, state));
  const catchingUp = states[STATE_IDS.indexOf("catching-up")];
  const recovery = catchingUp ? recoverySeconds(broker, catchingUp) : null;
  const brokerDown = states[STATE_IDS.indexOf("broker-down")];
  const rebuilt = brokerDown ? rebuildSeconds(broker, brokerDown) : null;
  const healthy = states[STATE_IDS.indexOf("healthy")] ?? healthyLoad(traffic, brokers);
  const clusters = clusterCount(brokers, settings);
  for (const estimate of parameters.latency.estimates) cited.set(estimate.id, estimate);
  return {
    headline: headlineOf(candidate, clusters, findings.bottleneck),
    region: tariff.id,
    instance: machine.id,
    family: machine.family,
    processor: machine.processor,
    architecture: machine.architecture,
    vcpu: machine.vcpu,
    memoryGiB: machine.memoryGiB,
    storage: { ...disk.storage },
    jvm,
    brokers,
    clusters,
    cluster: clusterOf(candidate),
    kafka: { ...settings.kafka, jvm },
    topics: layoutsOf(broker, healthy),
    logs: logsOf(broker, healthy),
    controllers: {
      count: settings.kafka.controllers,
      instance: settings.kafka.controllers > 0 ? (tariff.controller?.instance.id ?? null) : null,
    },
    bottleneck: findings.bottleneck,
    headroom: findings.headroom,
    headroomWorking: headroomWorking(
      { best: findings.roomiest ?? candidate.best, broker, brokers },
      findings.headroom,
      traffic,
    ),
    maxIngressBytesPerSecond: findings.maxIngressBytesPerSecond,
    recoveryHours: recovery === null ? null : recovery / SECONDS_PER_HOUR,
    predictedLatency: predictLatency(broker, healthyLoad(traffic, brokers), parameters.latency),
    rebuildHours: rebuilt === null ? null : rebuilt / SECONDS_PER_HOUR,
    monthlyUsd: usd,
    comparableUsd: usd === null ? null : usd - findings.sharedUsd,
    unitCosts: unitCostsOf(usd, settings),
    costs: candidate.charges.map(costRow),
    limits: LIMITS.map((limit) => limitUse(limit, candidate, traffic, states, cited)),
    baselines: baselinesOf(candidate, parameters, traffic),
    advice: clientTuningOf(broker, traffic.loads(brokers).at(-1) ?? healthyLoad(traffic, brokers)),
  };
}
