/** The cluster that the user runs today: its headroom, what breaks first and when, and what moving would save. */
import { InputError } from "@/lib/errors/input-error";
import type { Planner } from "@/lib/model/planner";
import type { CostRow } from "@/lib/model/schema/parts";
import type { Check } from "@/lib/model/schema/plan";
import type { SizingScenario } from "@/lib/model/schema/scenario";
import type { Task } from "@/lib/model/task";
import { LIMIT_LABELS, OWN_REGION } from "@/lib/model/vocabulary";
import { SECONDS_PER_MONTH } from "@/lib/units/constants";
import { capitalized, formatNumber, formatPercent, formatUsd } from "@/lib/units/format";
import { usdOfItem } from "@/lib/units/totals";
import type { Outlook } from "../observed/review-schema";
import { growthPath } from "./growth-path";
import { type LimitReached, limitsReached } from "./limits-reached";
import { onMachine, usdDifference, withPlacement } from "./variation";

type Move = Outlook["moves"][number];
type Destination = Pick<Move, "to" | "plan">;

interface Options {
  /** The time of month 0. */
  from: string;
  /** What a new cluster is sized for, if not the scenario. */
  planned?: SizingScenario;
  inMonth?: (month: number) => SizingScenario;
}

/** The chosen recommendation, else the first. Null if nothing fits. */
export function recommendedFor(
  planner: Planner,
  { chosen, ...scenario }: SizingScenario & { chosen?: string },
): Destination | null {
  const { recommendations, figures, demand } = planner.plan(scenario, {
    limit: chosen === undefined ? 1 : undefined,
  });
  const to = recommendations.find(({ id }) => id === chosen) ?? recommendations[0];
  return to ? { to, plan: { figures, demand } } : null;
}

/** A narrowed search can ask for what does not exist. */
function narrowed(planner: Planner, scenario: SizingScenario): Destination | null {
  try {
    return recommendedFor(planner, { ...scenario, chosen: undefined });
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** On the straight line between the two months on either side of the target. */
function datePassed({ month, utilization, target }: LimitReached, from: string): string | null {
  if (month === null) return null;
  const [before = 0, after = 0] = [utilization[month - 1], utilization[month]];
  const months = month === 0 ? 0 : month - (after - target) / (after - before);
  return new Date(Date.parse(from) + months * SECONDS_PER_MONTH * 1000).toISOString().slice(0, 10);
}

function costsSideBySide(today: CostRow[], moved: CostRow[]): Outlook["costs"] {
  return [...new Set([...today, ...moved].map(({ item }) => item))].map((item) => ({
    item,
    label: capitalized(item).replaceAll("-", " ").replace("iops", "IOPS").replace(" zone", "-zone traffic"),
    todayUsd: usdOfItem(today, item),
    movedUsd: usdOfItem(moved, item),
  }));
}

function limitsFindingOf([first]: Outlook["limits"], months: number): string {
  if (first?.month == null) return `No limit passes its target within ${months} months`;
  const name = LIMIT_LABELS[first.id];
  return first.month === 0
    ? `Already past the target for ${name}${first.id === "minimum" ? "" : `: ${formatPercent(first.utilization[0] ?? 0)} against ${formatPercent(first.target)}`}`
    : `First to pass its target: ${name}, on about ${first.passedOn}`;
}

function costsFindingOf(costs: Outlook["costs"]): string {
  const [largest] = costs
    .map(({ label, todayUsd, movedUsd }) => ({ label, saved: usdDifference(todayUsd, movedUsd) ?? 0 }))
    .sort((a, b) => Math.abs(b.saved) - Math.abs(a.saved));
  return largest && Math.abs(largest.saved) >= 0.5
    ? `${largest.label}: the largest change, ${formatUsd(Math.abs(largest.saved))} a month ${largest.saved > 0 ? "less" : "more"}`
    : "No row of the bill changes";
}

function moveFindingOf(check: Check, savedUsd: number | null): string {
  if (savedUsd === null) return "What moving saves is unknown, since a price is missing";
  if (Math.abs(savedUsd) < 0.5) return "The recommendation costs the same";
  return savedUsd > 0
    ? `Moving saves ${formatUsd(savedUsd)} a month, ${formatUsd(savedUsd * 12)} a year`
    : `The recommendation costs ${formatUsd(-savedUsd)} a month more${check.fits ? "" : `, since ${formatNumber(check.brokers)} such brokers miss the targets`}`;
}

function movesFrom(check: Check, planner: Planner, scenario: SizingScenario): Move[] {
  const recommended = recommendedFor(planner, scenario);
  const options: [Move["id"], string, Destination | null][] = [
    ["recommended", "The recommendation", recommended],
  ];
  if (check.region !== OWN_REGION) {
    const same = withPlacement(onMachine(scenario, check), { storage: [check.storage.type] });
    options.push(["resized", "The same instance, resized", narrowed(planner, same)]);
    if (check.architecture !== "arm64" && recommended?.to.architecture !== "arm64") {
      const prices = planner.catalog.region(check.region)?.instancePrices;
      const arm = [...planner.catalog.instances.values()].filter(
        ({ id, architecture }) => architecture === "arm64" && prices?.has(id),
      );
      const families = [...new Set(arm.map((each) => each.family))];
      const onArm = withPlacement(
        { ...scenario, servers: undefined },
        { regions: [check.region], families, instances: undefined },
      );
      if (families.length > 0) options.push(["arm", "The cheapest on Arm", narrowed(planner, onArm)]);
    }
  }
  return options.flatMap(([id, label, found]) =>
    found ? { id, label, ...found, savedUsd: usdDifference(check.monthlyUsd, found.to.monthlyUsd) } : [],
  );
}

/** `check` is that of `scenario.cluster`. */
export function* currentCluster(
  planner: Planner,
  scenario: SizingScenario,
  check: Check,
  { from, planned = scenario, inMonth }: Options,
): Task<Outlook> {
  const { rates, basis } = growthPath(scenario);
  const sizeAssumed = check.warnings.find(({ code }) => code === "size-assumed")?.message ?? null;
  const limits = (yield* limitsReached(planner, scenario, rates, inMonth))
    // Volumes that are sized to fit stand at the target in every month, which says nothing.
    .filter(({ id, month }) => !sizeAssumed || id !== "storage" || month !== null)
    .map((limit) => ({ ...limit, passedOn: datePassed(limit, from) }));
  const moves = movesFrom(check, planner, planned);
  const recommended = moves.find(({ id }) => id === "recommended");
  const costs = recommended ? costsSideBySide(check.costs, recommended.to.costs) : [];
  return {
    growthBasis: basis,
    limits,
    sizeAssumed,
    limitsFinding: `${limitsFindingOf(limits, rates.length - 1)}${sizeAssumed ? ". The volumes are not checked" : ""}`,
    moves,
    costs,
    costsFinding: costsFindingOf(costs),
    moveFinding: recommended
      ? moveFindingOf(check, recommended.savedUsd)
      : "No cluster within the scenario's limits carries this load",
  };
}
