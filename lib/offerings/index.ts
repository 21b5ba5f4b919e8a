/** Every way to run a scenario's load, side by side: the same load, terms and discount for each. */
import { PROVIDERS } from "@/lib/catalog/providers";
import type { Region } from "@/lib/model/catalog";
import { discountCharges, staffCharges } from "@/lib/model/cost/bill";
import { type Charge, costRow, ownPrice } from "@/lib/model/cost/charge";
import type { ModelParameters } from "@/lib/model/parameters";
import type { Option, Unavailable } from "@/lib/model/schema/option";
import type { Plan, Recommendation } from "@/lib/model/schema/plan";
import { regionsOf } from "@/lib/model/search/places";
import type { Settings } from "@/lib/model/settings";
import type { Traffic } from "@/lib/model/traffic";
import { instanceLabel, OWN_REGION, storageLabel } from "@/lib/model/vocabulary";
import { formatNumber, formatUsd, uncapitalized } from "@/lib/units/format";
import { clientLoadOf } from "./client-load";
import type { OfferingId, Quote } from "./ids";
import type { Offering, Question, Sized } from "./offering";
import { against, optionOf, staffUsd } from "./option";
import { isRunByYou, OFFERINGS } from "./registry";

interface Comparison extends Pick<Question, "open" | "goalP99Ms"> {
  parameters: ModelParameters;
  traffic: Traffic;
  selfRun: Pick<Plan, "headline" | "recommendations">;
  /** Under a commitment: what self-run would cost without it. */
  onDemandUsd: number | null;
  /** Empty for all. */
  wanted: readonly OfferingId[];
  quotes: readonly Quote[];
}

/** The first recommendation, and the best of the other kind where both own servers and a cloud were searched. */
function selfRunOptions(recommendations: Recommendation[]): Option[] {
  const isOwn = ({ region }: Recommendation): boolean => region === OWN_REGION;
  const firsts = recommendations.filter(
    (each, index) => recommendations.findIndex((other) => isOwn(other) === isOwn(each)) === index,
  );
  return firsts.map((each) => {
    const { region, brokers, clusters, instance, vcpu, costs, storage } = each;
    return optionOf({
      id: isOwn(each) ? "own-servers" : "self-run",
      offering: "self-run",
      name: isOwn(each) ? "Your own servers" : "Self-run",
      size: `${formatNumber(brokers)} × ${instanceLabel(instance)} on ${storageLabel(storage.type)}`,
      region,
      brokers,
      clusters,
      instance,
      vcpu,
      costs,
      requires: ["People to run, patch and watch it"],
      givesUp: [],
      arithmetic: [each.headline],
    });
  });
}

function quoteOption({ name, monthlyUsd }: Quote, index: number, { pricing }: Settings): Option {
  const words = { label: "Quoted", arithmetic: "As you entered it, with no further discount" };
  const quoted: Charge = {
    item: "quote",
    group: "service",
    quantity: 1,
    unit: "months",
    price: ownPrice(monthlyUsd),
    words: () => words,
  };
  return optionOf({
    id: `quote-${index + 1}`,
    offering: "quote",
    name,
    size: "as quoted",
    region: null,
    costs: [quoted, ...staffCharges(pricing.managedStaffUsdPerMonth)].map(costRow),
    requires: ["That the quote covers this load, with its traffic and private networking"],
    givesUp: [],
    arithmetic: [],
  });
}

/** One region for each cloud that is searched: the one in which running it oneself is cheapest. */
function regionsCompared({ parameters, traffic, selfRun }: Comparison): Region[] {
  const ranked = [
    ...selfRun.recommendations.flatMap(({ region }) => parameters.catalog.region(region) ?? []),
    ...regionsOf(traffic.settings, parameters.catalog),
  ];
  return ranked.filter(
    (region, index) => ranked.findIndex(({ provider }) => provider === region.provider) === index,
  );
}

function sizedOption(
  id: string,
  { name, operator }: Offering,
  sized: Sized,
  { region, settings: { pricing } }: Question,
  named: boolean,
): Option {
  const { variant, charges, committed: _, ...parts } = sized;
  const peopleUsd = operator === "you" ? pricing.staffUsdPerMonth : pricing.managedStaffUsdPerMonth;
  return optionOf({
    id: [id, variant?.toLowerCase(), region.id].filter(Boolean).join(":"),
    offering: id,
    name: [name, variant, named && `in ${region.id}`].filter(Boolean).join(" "),
    region: region.id,
    ...parts,
    costs: [...charges, ...discountCharges(charges, pricing.discountPercent), ...staffCharges(peopleUsd)].map(
      costRow,
    ),
  });
}

/** Whether people's time is entered both for running Kafka oneself and for this. Left empty it is unknown, not free. */
const isStaffed = ({ offering }: Option, { pricing }: Settings): boolean =>
  pricing.staffUsdPerMonth !== undefined &&
  (pricing.managedStaffUsdPerMonth !== undefined || isRunByYou(offering));

function cheaperLine(options: Option[], first: Option | undefined, settings: Settings): string | undefined {
  const usd = first?.monthlyUsd ?? null;
  // A range must be cheaper at its high end, and an unknown price never is.
  const cheaper =
    !first || usd === null
      ? []
      : options.filter((option) => {
          const { monthlyUsd, rangeUsd } = option;
          const oneSidedUsd = isStaffed(option, settings) ? 0 : staffUsd(first) - staffUsd(option);
          return monthlyUsd !== null && (rangeUsd?.high ?? monthlyUsd) + oneSidedUsd < usd;
        });
  const [best] = cheaper;
  if (!best) return undefined;
  const [loss] = best.givesUp;
  const others =
    cheaper.length > 1
      ? ` Also cheaper: ${cheaper
          .slice(1)
          .map(({ name }) => name)
          .join(", ")}.`
      : "";
  return `Cheaper: ${best.headline}.${loss ? ` It gives up ${uncapitalized(loss)}.` : ""}${others}`;
}

export function compareOfferings(
  comparison: Comparison,
): Pick<Plan, "options" | "unavailable" | "cheaperOption"> {
  const { parameters, traffic, selfRun, onDemandUsd, wanted, quotes, open, goalP99Ms } = comparison;
  const { settings } = traffic;
  const isWanted = (id: string): boolean => wanted.length === 0 || wanted.includes(id as OfferingId);
  const options = selfRunOptions(selfRun.recommendations);
  const [first] = options;
  const unavailable: Unavailable[] = first
    ? []
    : [{ offering: "self-run", name: "Self-run", code: "nothing-fits", reason: selfRun.headline }];
  const regions = regionsCompared(comparison);
  const load = clientLoadOf(traffic);

  for (const [id, offering] of Object.entries(OFFERINGS).filter(([each]) => isWanted(each))) {
    const { name, provider, operator } = offering;
    const sold = regions.filter((region) => !provider || region.provider === provider);
    if (sold.length === 0) {
      const reason = `The scenario searches no region of ${provider ? PROVIDERS[provider].label : "a cloud"}.`;
      unavailable.push({ offering: id, name, code: "not-sold", reason });
    }
    for (const region of sold) {
      const question = { parameters, settings, region, load, open, goalP99Ms };
      const result = offering.size(question);
      if ("code" in result) {
        unavailable.push({
          offering: id,
          name: sold.length > 1 ? `${name} in ${region.id}` : name,
          ...result,
        });
        continue;
      }
      for (const sized of result) {
        const option = sizedOption(id, offering, sized, question, regions.length > 1);
        Object.assign(option, against(option, first, operator === "vendor", isStaffed(option, settings)));
        if (onDemandUsd !== null && !sized.committed && option.breakEvenUsd !== null)
          option.comparison += ` It has no ${settings.pricing.commitment} price; on demand like it, running Apache Kafka yourself costs ${formatUsd(onDemandUsd)}.`;
        options.push(option);
      }
    }
  }
  for (const [index, quote] of isWanted("quote") ? quotes.entries() : []) {
    const option = quoteOption(quote, index, settings);
    options.push({ ...option, ...against(option, first, true, isStaffed(option, settings)) });
  }
  options.sort(
    (a, b) =>
      Number(a.monthlyUsd === null) - Number(b.monthlyUsd === null) ||
      (a.monthlyUsd ?? a.atLeastUsd) - (b.monthlyUsd ?? b.atLeastUsd),
  );
  const cheaperOption = cheaperLine(
    options.filter((option) => option !== first),
    first,
    settings,
  );
  return { options, unavailable, ...(cheaperOption && { cheaperOption }) };
}
