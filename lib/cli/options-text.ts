/** The ways to run a load, for a person. */
import type { Option } from "@/lib/model/schema/option";
import type { Plan } from "@/lib/model/schema/plan";
import { optionNotes, rowUsdText, totalText } from "@/lib/offerings/option";
import { formatNumber, formatUnitUsd } from "@/lib/units/format";
import { columns, indented, section } from "./text-layout";

function working(option: Option): string[] {
  const rows = option.costs.map((row) => [
    row.label,
    formatNumber(row.quantity),
    row.unit,
    formatUnitUsd(row.unitUsd),
    rowUsdText(row),
  ]);
  return section(option.headline, [
    ...indented([...option.arithmetic, ...optionNotes(option)]),
    ...columns(rows, [1, 3, 4]),
  ]);
}

export function optionSections(
  { options = [], unavailable = [], standby }: Plan,
  explain: boolean,
): string[] {
  const rows = options.map((option) => [
    option.name,
    option.size,
    totalText(option),
    option.comparison ?? "",
  ]);
  return [
    ...section(`Ways to run it, a month${standby ? ", each without the standby" : ""}`, [
      ...(rows.length > 0 ? columns(rows, [2]) : []),
      ...indented(
        unavailable
          .filter(({ code }) => explain || code !== "not-sold")
          .map(({ name, reason }) => `Not ${name}. ${reason}`),
      ),
    ]),
    ...(explain ? options.filter(({ offering }) => offering !== "self-run").flatMap(working) : []),
  ];
}
