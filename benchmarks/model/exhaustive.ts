/** The pick by the same rules, from every instance and storage sized in full, with nothing pruned. */
import type { ModelParameters } from "@/lib/model/parameters";
import { tariffOf } from "@/lib/model/cost/bill";
import type { SizingScenario } from "@/lib/model/schema/scenario";
import { built } from "@/lib/model/search/build";
import { byCost, type Candidate } from "@/lib/model/search/candidate";
import { winnerOf } from "@/lib/model/search/decide";
import { type Designs, designsOf, type Tiering } from "@/lib/model/search/designs";
import { pickOf } from "@/lib/model/search/near-tie";
import { cloudOptions, meetsFloor } from "@/lib/model/search/options";
import { regionsOf } from "@/lib/model/search/places";
import { Rejections } from "@/lib/model/search/rejections";
import type { Found } from "@/lib/model/search/search";

export function everyCandidate(designs: Designs, tiering: Tiering, parameters: ModelParameters): Candidate[] {
  const { settings } = designs.plain;
  return regionsOf(settings, parameters.catalog)
    .flatMap((region) => {
      const design = designs.at(region, tiering);
      const tariff = tariffOf(region, parameters.catalog, design.traffic);
      return cloudOptions(region.provider, parameters, settings, new Rejections())
        .flat()
        .filter(({ machine }) => meetsFloor(machine, settings.placement))
        .flatMap((broker) => built(broker, tariff, design) ?? []);
    })
    .sort(byCost);
}

export function exhaustivePick(scenario: SizingScenario, parameters: ModelParameters): Candidate | undefined {
  const designs = designsOf(scenario, parameters);
  return winnerOf(designs, parameters, (tiering) => {
    const designAt: Found["designAt"] = (region) => designs.at(region, tiering);
    const all = everyCandidate(designs, tiering, parameters);
    return pickOf({ listed: all, drafts: all, finish: (each) => each, designAt }, parameters);
  });
}
