/** What `plan` and `check` print for a person. */
import { withFields } from "@/lib/errors/input-error";
import { leftOutOfBill } from "@/lib/model/cost/left-out";
import { storagePhrase } from "@/lib/model/headline";
import { latencyRows, SATURATED_LATENCY } from "@/lib/model/latency/wording";
import { segmentsPhrase } from "@/lib/model/logs/wording";
import type { Check, Demand, Evaluation, Plan, Recommendation } from "@/lib/model/schema/plan";
import { instanceLabel, jvmLabel, LIMIT_LABELS, STATE_LABELS } from "@/lib/model/vocabulary";
import { rangeText } from "@/lib/planner/diff/plans";
import { todayText } from "@/lib/planner/today-text";
import { SECONDS_PER_HOUR } from "@/lib/units/constants";
import {
  counted,
  formatBytes,
  formatChance,
  formatDuration,
  formatNumber,
  formatPercent,
  formatRate,
  formatUnitUsd,
  formatUsd,
} from "@/lib/units/format";
import { budgetSections } from "./budget-text";
import { optionSections } from "./options-text";
import { columns, indented, oneLine, section } from "./text-layout";
import { choiceLines } from "@/lib/model/search/choice-wording";

function disks({ storage }: Evaluation): string {
  const { disks: count = 1, sizeGiB, throughputMiBps } = storage;
  const size = sizeGiB === undefined ? "" : ` ${count > 1 ? `${count} × ` : ""}${formatNumber(sizeGiB)} GiB`;
  return `${storagePhrase(storage)}${size}${throughputMiBps ? `, ${formatNumber(throughputMiBps)} MiB/s` : ""}`;
}

function ranking(recommendations: Recommendation[]): string[] {
  const regions = new Set(recommendations.map(({ region }) => region)).size > 1;
  const rows = recommendations.map((each) => [
    formatNumber(each.brokers),
    regions ? `${instanceLabel(each.instance)} (${each.region})` : instanceLabel(each.instance),
    disks(each),
    jvmLabel(each.jvm),
    formatUsd(each.monthlyUsd),
    LIMIT_LABELS[each.bottleneck],
    [...each.picks.map((pick) => pick.replace("-", " ")), ...(each.tied ? ["tied"] : [])].join(", "),
  ]);
  return columns([["Brokers", "Instance", "Storage", "JVM", "A month", "Limited by", ""], ...rows], [0, 4]);
}

function confidence({ uncertainty }: Evaluation): string[] {
  if (!uncertainty) return [];
  const { brokers, monthlyUsd, chanceSufficient, chanceNotSaturated, drivers } = uncertainty;
  const cost = monthlyUsd ? `, for ${rangeText(monthlyUsd, formatUsd)} a month` : "";
  return indented([
    `Four times in five it takes ${rangeText(brokers, formatNumber)} ${brokers.high === 1 ? "broker" : "brokers"}${cost}.`,
    `The chance that this cluster carries the load is ${formatChance(chanceNotSaturated)}, and that this many brokers keep every target ${formatChance(chanceSufficient)}.`,
    ...drivers
      .slice(0, 3)
      .map(
        (each) =>
          `${each.label}: ${rangeText({ low: Math.min(each.brokersAtLow, each.brokersAtHigh), high: Math.max(each.brokersAtLow, each.brokersAtHigh) }, formatNumber)} brokers`,
      ),
  ]);
}

function predictedLatency({ predictedLatency: predicted }: Evaluation, explain: boolean): string[] {
  if (!predicted) return indented([SATURATED_LATENCY]);
  return [
    ...columns([["At the peak", "Likely", "Four times in five"], ...latencyRows(predicted)], [1, 2]),
    ...indented(predicted.runs.map((run) => `Moved by ${run}`)),
    ...indented(explain ? predicted.arithmetic : []),
  ];
}

function details(cluster: Evaluation, explain: boolean): string[] {
  const { sweep } = cluster.advice;
  const limits = cluster.limits.map((each) => [
    each.label,
    formatPercent(each.utilization),
    formatPercent(each.target),
    each.brokersNeeded === null ? "no count" : formatNumber(each.brokersNeeded),
    STATE_LABELS[each.state],
    each.grade,
  ]);
  const costs = cluster.costs.map((row) => [
    row.label,
    formatNumber(row.quantity),
    row.unit,
    formatUnitUsd(row.unitUsd),
    formatUsd(row.monthlyUsd),
  ]);
  return [
    ...section(
      "Limits",
      columns([["", "Use", "Target", "Needs", "Worst state", "Evidence"], ...limits], [1, 2, 3]),
    ),
    ...section("Cost a month", [
      ...columns([...costs, ["Total", "", "", "", formatUsd(cluster.monthlyUsd)]], [1, 3, 4]),
      // A plan says it under its budget.
      ...indented("fits" in cluster ? [leftOutOfBill(cluster.costs)] : []),
    ]),
    ...section("Baselines", indented(cluster.baselines.map((each) => `${each.storage}: ${each.note}`))),
    ...section("Confidence", confidence(cluster)),
    ...section(
      "Settings",
      indented([
        `${counted(cluster.advice.partitions, "partition")}, ${counted(cluster.advice.producers, "producer")} or more; ${cluster.advice.jvmOptions.slice(0, 3).join(" ")}`,
        ...(sweep ? [`Producers: ${sweep.properties.join(" ")}. ${sweep.message}`] : []),
        ...(cluster.logs
          ? [
              `Segments close at ${segmentsPhrase(cluster)}. The fullest broker holds up to ${formatBytes(cluster.logs.peakBytesPerBroker)}` +
                (cluster.rebuildHours == null
                  ? ""
                  : `, and refills lost disks in ${formatDuration(cluster.rebuildHours * SECONDS_PER_HOUR)}`),
            ]
          : []),
      ]),
    ),
    ...(explain
      ? cluster.limits.flatMap((each) => section(`Working: ${each.label}`, indented(each.arithmetic)))
      : []),
    ...section(
      "Working: cost",
      explain
        ? indented(
            cluster.costs.map(
              (row) => `${row.label}: ${row.arithmetic}. ${row.source}${row.date ? `, ${row.date}` : ""}`,
            ),
          )
        : [],
    ),
  ];
}

const choiceSection = ({ choices = [] }: Plan): string[] =>
  section(
    "Chosen for you",
    choices.flatMap((choice) => {
      const [saving = "", ...terms] = choiceLines(choice);
      return indented([saving, ...indented(terms)]);
    }),
  );

function loadTotals(demand: Demand): string[] {
  const { ingressBytesPerSecond, diskWriteBytesPerSecond, networkOutBytesPerSecond, tieredBytes } = demand;
  return [
    `At the peak: ${formatRate(ingressBytesPerSecond)} from producers, ${formatRate(diskWriteBytesPerSecond)} written with replicas, ${formatRate(networkOutBytesPerSecond)} sent`,
    `Stored: ${formatBytes(demand.storedBytes)} with replicas${tieredBytes > 0 ? `, and ${formatBytes(tieredBytes)} in object storage` : ""}`,
    `Across zones: ${formatRate(demand.crossZoneBytesPerSecond)} at the mean rate`,
  ];
}

function loadLines({ demand }: Plan | Check, workloads: number, explain: boolean): string[] {
  if (workloads <= 1) return demand.arithmetic;
  return [
    ...loadTotals(demand),
    ...(explain ? demand.arithmetic : ["--explain shows each workload's arithmetic"]),
  ];
}

/** The assumption that moves the size most. */
function assumedPeak({ assumptions }: Plan | Check): string[] {
  const factor = assumptions.find(({ field }) => field === "workload.peakFactor")?.value;
  return Number(factor) > 1
    ? [`The peak is assumed to be ${factor} times the mean rate, wherever peakFactor is not given.`]
    : [];
}

export function answerText(answer: Plan | Check, explain: boolean = false): string {
  const cluster = "fits" in answer ? answer : answer.recommendations[0];
  const { calibration, latency } = answer;
  const lines = [
    answer.headline,
    ...("fits" in answer || !answer.cheaperOption ? [] : [answer.cheaperOption]),
    ...("fits" in answer
      ? []
      : answer.recommendations.slice(0, 1).flatMap((first) => todayText(answer, first) ?? [])),
    ...assumedPeak(answer),
    ...("fits" in answer || !answer.recommendations[0]
      ? []
      : [answer.recommendations[0].why, "", ...ranking(answer.recommendations)]),
    ...("fits" in answer
      ? []
      : [...choiceSection(answer), ...budgetSections(answer, explain), ...optionSections(answer, explain)]),
    ...section("Load", indented(loadLines(answer, cluster?.topics?.length ?? Infinity, explain))),
    ...(cluster ? details(cluster, explain) : []),
    ...section(
      "Your runs",
      indented([
        ...(calibration?.before ? [`Without them: ${calibration.before.headline}`] : []),
        ...(calibration?.effects?.map(({ message }) => message) ?? []),
        ...(calibration?.moves.map(({ message }) => message) ?? []),
        ...(calibration?.unused.map(({ run, reason }) => `${run} moved nothing. ${reason}`) ?? []),
      ]),
    ),
    ...section("Latency", [
      ...(cluster ? predictedLatency(cluster, explain) : []),
      ...indented(latency ? [latency.message] : []),
    ]),
    ...section(
      "Left out",
      "fits" in answer
        ? []
        : indented(
            answer.rejections.map(({ reason, remedy, field }) =>
              withFields(`${reason}. ${remedy}`, field ? [field] : []),
            ),
          ),
    ),
    ...section(
      "Warnings",
      indented(answer.warnings.map(({ message, fields }) => withFields(message, fields))),
    ),
    ...section(
      "Assumed",
      explain ? indented(answer.assumptions.map(({ field, value }) => `${field}: ${value}`)) : [],
    ),
  ];
  return `${lines.map(oneLine).join("\n")}\n`;
}
