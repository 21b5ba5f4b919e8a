/** The pick by the same rules, from every instance and storage sized in full, with nothing pruned. */
import type { ModelParameters } from "@/lib/model/parameters";
import { tariffOf } from "@/lib/model/cost/bill";
import type { SizingScenario } from "@/lib/model/schema/scenario";
import { built } from "@/lib/model/search/build";
import { byCost, type Candidate } from "@/lib/model/search/candidate";
import { winnerOf } from "@/lib/model/search/decide";
import { designsOf } from "@/lib/model/search/designs";
import { pickOf } from "@/lib/model/search/near-tie";
import { cloudOptions, meetsFloor } from "@/lib/model/search/options";
import { regionsOf } from "@/lib/model/search/places";
import { Rejections } from "@/lib/model/search/rejections";
import type { Found } from "@/lib/model/search/search";

export function exhaustivePick(scenario: SizingScenario, parameters: ModelParameters): Candidate | undefined {
  const designs = designsOf(scenario, parameters);
  const { settings } = designs.plain;
  const rejections = new Rejections();
  return winnerOf(designs, parameters, (tiering) => {
    const designAt: Found["designAt"] = (region) => designs.at(region, tiering);
    const all = regionsOf(settings, parameters.catalog)
      .flatMap((region) => {
        const design = designAt(region);
        const tariff = tariffOf(region, parameters.catalog, design.traffic);
        return cloudOptions(region.provider, parameters, settings, rejections)
          .flat()
          .filter(({ machine }) => meetsFloor(machine, settings.placement))
          .flatMap((broker) => built(broker, tariff, design) ?? []);
      })
      .sort(byCost);
    return pickOf({ listed: all, drafts: all, finish: (each) => each, designAt }, parameters);
  });
}
