import { capitalized } from "@/lib/units/format";
import type { Task } from "./task";
import { type AnswerOptions, contextOf } from "./answer";
import { evaluate } from "./evaluation";
import type { ModelParameters } from "./parameters";
import { obstacle } from "./limits/minimum";
import type { Evaluation, Estimate, Plan, Recommendation } from "./schema/plan";
import type { SizingScenario } from "./schema/scenario";
import { HEADROOM_BAND, TIED_BAND, TIED_SAMPLES } from "./search/bands";
import { bottleneckIn, byCost, type Candidate } from "./search/candidate";
import { type CheapestOf, floorRejection, loweredFloorWarning } from "./search/floor";
import { choicesOf } from "./search/choices";
import { pickerOf, searchesOf, searchOf, tieringOf } from "./search/decide";
import { designsOf } from "./search/designs";
import { pickOf, preferredFor } from "./search/near-tie";
import { headroomSolver, picksOf } from "./search/picks";
import type { Rejection } from "./search/rejections";
import type { Found } from "./search/search";
import { whyLost, whyRaised, whyWon } from "./search/why";
import type { Settings } from "./settings";
import { saturationOf } from "./sizing";
import { rangesOf, type Sampled } from "./uncertainty/ranges";
import { DEVICE_TYPES } from "./vocabulary";
import { clusterWarnings } from "./warnings";

export interface PlanOptions extends AnswerOptions {
  /** How many families to list; the picks and one's own servers come on top. */
  limit?: number;
  /** The id of a row that gets its own warnings, as the first does. */
  chosen?: string;
}

const LISTED = 20;
const MOST_LISTED = 100;
/** Rows × workloads that get ranges, which bounds the time of a scenario with hundreds of topics. */
const SAMPLED_WORKLOADS = 400;

function tiedWithFirst(
  cluster: Evaluation,
  first: Evaluation,
  sampled: Sampled | undefined,
  firstSampled: Sampled | undefined,
): boolean {
  if (cluster.comparableUsd === null || first.comparableUsd === null) return false;
  if (cluster.comparableUsd <= first.comparableUsd * (1 + TIED_BAND)) return true;
  if (!sampled || !firstSampled) return false;
  const wins = sampled.costsUsd.filter((usd, index) => usd < (firstSampled.costsUsd[index] ?? 0)).length;
  return wins >= TIED_SAMPLES * sampled.costsUsd.length;
}

function* recommend(
  found: Found,
  winner: Candidate,
  parameters: ModelParameters,
  options: PlanOptions,
  cited: Map<string, Estimate>,
): Task<Recommendation[]> {
  const headroom = headroomSolver();
  const picks = picksOf(found, headroom);
  const others = [...found.listed, ...picks.map(([, candidate]) => candidate)].sort(byCost);
  const shown = [...new Set([winner, ...others])];
  const sampledRows = options.uncertainty ? Math.max(2, SAMPLED_WORKLOADS / winner.traffic.topics.length) : 0;
  const ranges = yield* rangesOf(shown.slice(0, Math.ceil(sampledRows)));
  const rows: { candidate: Candidate; cluster: Evaluation; sampled: Sampled | undefined }[] = [];
  for (const candidate of shown) {
    const { traffic } = candidate;
    const findings = {
      bottleneck: bottleneckIn(candidate),
      headroom: headroom(candidate),
      maxIngressBytesPerSecond: saturationOf(candidate.broker, traffic, candidate.brokers).bytesPerSecond,
      sharedUsd: found.sharedUsd,
    };
    rows.push({
      candidate,
      cluster: evaluate(candidate, findings, parameters, traffic, cited),
      sampled: ranges.get(candidate),
    });
    yield;
  }
  const [first, second] = rows;
  if (!first) return [];
  const tied = rows.map(
    (row) => row !== first && tiedWithFirst(row.cluster, first.cluster, row.sampled, first.sampled),
  );
  const taken = new Map<string, number>();
  return rows.map(({ candidate, cluster, sampled }, index) => {
    // One server can be listed with two sets of disks of the same type.
    const name = `${cluster.region}:${cluster.instance}:${cluster.storage.type}`;
    const repeat = taken.get(name) ?? 0;
    taken.set(name, repeat + 1);
    const id = repeat === 0 ? name : `${name}:${repeat + 1}`;
    return {
      id,
      ...cluster,
      ...(sampled && { uncertainty: sampled.uncertainty }),
      picks: picks.filter(([, picked]) => picked === candidate).map(([pick]) => pick),
      tied: index === 0 ? tied.includes(true) : tied[index] === true,
      why:
        (index > 0
          ? whyLost(cluster, first.cluster, preferredFor(winner, candidate, parameters))
          : whyWon(cluster, second?.cluster, second && preferredFor(winner, second.candidate, parameters))) +
        whyRaised(candidate),
      ...((index === 0 || id === options.chosen) && {
        warnings: clusterWarnings(candidate, cluster, candidate.traffic, options.today),
      }),
    };
  });
}

function nothingOffered({ placement: { storage }, servers }: Settings): Rejection {
  const ownOnly =
    servers.length === 0 && storage?.some((type) => DEVICE_TYPES.some((device) => device === type));
  return {
    reason: ownOnly
      ? "No cloud instance offers this storage"
      : "No instance matches the regions, families and storage asked for",
    limit: null,
    remedy: ownOnly
      ? "Describe a server of your own under servers, or read the pmem baseline of a cloud plan."
      : "Widen one of them, or describe a server of your own under servers.",
    candidates: 0,
    examples: [],
  };
}

const noFit = ({ reason, remedy }: Pick<Rejection, "reason" | "remedy">): string =>
  `Nothing fits. ${capitalized(reason)}. ${remedy}`;

/** It can be paused after each sample and row, so that a browser can abandon the ranges of a plan that is already out of date. */
export function* planSteps(
  scenario: SizingScenario,
  parameters: ModelParameters,
  options: PlanOptions = {},
): Task<Plan> {
  const designs = designsOf(scenario, parameters);
  const traffic = designs.plain;
  const { settings } = traffic;
  const { placement } = settings;
  const cited = new Map<string, Estimate>();
  const refused = (cause: Rejection, rejections: Rejection[], searched: number): Plan => ({
    headline: noFit(cause),
    recommendations: [],
    choices: [],
    rejections,
    searched,
    ...contextOf(
      parameters,
      traffic,
      [
        {
          code: "nothing-fits",
          message: noFit(cause),
        },
      ],
      cited,
    ),
  });
  const blocked = obstacle(settings);
  if (blocked) {
    const cause = { ...blocked, limit: "minimum" as const, candidates: 0, examples: [] };
    return refused(cause, [cause], 0);
  }

  const named = Math.max(placement.families?.length ?? 0, placement.instances?.length ?? 0);
  const listed = Math.min(MOST_LISTED, options.limit ?? Math.max(LISTED, named));
  const searches = searchesOf(designs, parameters);
  const pickWith = pickerOf(designs, parameters, searches);
  const tiering = tieringOf(designs, pickWith);
  const found = searches(tiering)({ listed, band: HEADROOM_BAND });
  const winner = pickOf(found, parameters);
  const cheapestOf: CheapestOf = (wanted, belowUsd) =>
    searchOf(
      designs,
      tiering,
      parameters,
      wanted,
    )({ listed: 1, band: 0, belowUsd }).listed.find(({ tariff }) => tariff.region);
  const floor = floorRejection(found.listed[0], settings, cheapestOf);
  // Where the floor left nothing to search, the other causes are beside the point.
  const rejections =
    found.searched === 0 && floor.helps
      ? [...floor.rejections, ...found.rejections.list()]
      : [...found.rejections.list(), ...floor.rejections];
  const recommendations = winner ? yield* recommend(found, winner, parameters, options, cited) : [];
  const [first] = recommendations;
  if (!winner || !first) {
    const explained = found.searched > 0 || floor.helps || rejections.length > floor.rejections.length;
    const causes = explained ? rejections : [nothingOffered(settings), ...rejections];
    return refused(causes[0] ?? nothingOffered(settings), causes, found.searched);
  }
  const warnings = [
    ...rejections
      .filter(({ field }) => field?.endsWith(".sizeGiB"))
      .map(({ reason, remedy, field }) => ({
        code: "size-not-given",
        message: `${reason}. ${remedy}`,
        ...(field && { fields: [field] }),
      })),
    ...loweredFloorWarning(winner, cheapestOf),
    ...(first.warnings ?? []),
  ];
  return {
    headline: first.headline,
    recommendations,
    choices: choicesOf(winner, scenario, parameters, pickWith, tiering),
    rejections,
    searched: found.searched,
    ...contextOf(parameters, winner.traffic, warnings, cited),
  };
}
