import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import type { Scenario } from "@/lib/planner/scenario";
import { storageLabel } from "@/lib/model/vocabulary";
import { formatNumber, formatUnitUsd, formatUsd } from "@/lib/units/format";
import { ALL_FIELDS, type FieldSpec, isWithin, NAME_FIELD } from "../fields";
import { valueAt, workloadPaths } from "../scenario-path";
import { type Fact, Facts } from "./facts";
import { valueText } from "./value-text";

const factsOf = (root: object, specs: FieldSpec[]): Fact[] =>
  specs.flatMap(({ path, label, control }): Fact[] => {
    const value = valueAt(root, path);
    return value === undefined || control.type === "json" ? [] : [[label, valueText(value, control)]];
  });

/** What a frozen plan was asked, in place of the form. */
export function Inputs({ scenario }: { scenario: Scenario }): ReactNode {
  const { servers = [], evidence = [], pricing } = scenario;
  const ofWorkload = ALL_FIELDS.filter(({ path }) => isWithin(path, "workload"));
  const others = ALL_FIELDS.filter((spec) => !ofWorkload.includes(spec) && spec !== NAME_FIELD);
  const groups: [string, Fact[]][] = [
    ...workloadPaths(scenario).map((path, index, { length }): [string, Fact[]] => [
      length > 1 ? `Workload ${index + 1}` : "Load",
      factsOf({ workload: valueAt(scenario, path) }, ofWorkload),
    ]),
    ["Settings", factsOf(scenario, others)],
    [
      "Own servers",
      servers.map(({ name, hardware, storage }) => [
        name,
        `${formatNumber(hardware.vcpu)} vCPUs, ${storage.map(({ type }) => storageLabel(type)).join(" or ")}, price ${formatUsd(hardware.purchaseUsd ?? null)}`,
      ]),
    ],
    [
      "Own prices",
      [
        ...Object.entries(pricing?.overrides ?? {}).map(([key, usd]): Fact => [key, formatUnitUsd(usd)]),
        ...Object.entries(pricing?.familyDiscountPercent ?? {}).map(([family, off]): Fact => [
          family,
          `${off}% off`,
        ]),
      ],
    ],
    [
      "Benchmark runs",
      evidence.map(({ name, file }, index) => [`Run ${index + 1}`, name ?? file ?? "unnamed"]),
    ],
  ];
  return (
    <Card
      title="Inputs"
      footer="Whatever is not listed here has its default. The plan names each under its assumptions."
    >
      <div
        tabIndex={0}
        role="group"
        aria-label="Inputs"
        className="max-h-80 space-y-3 overflow-y-auto lg:max-h-[70vh] print:max-h-none"
      >
        {groups.map(
          ([title, facts]) =>
            facts.length > 0 && (
              <section key={title}>
                <h3 className="text-xs font-medium">{title}</h3>
                <Facts facts={facts} />
              </section>
            ),
        )}
      </div>
    </Card>
  );
}
