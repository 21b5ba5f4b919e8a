/** What the figures open into that belong to the whole plan rather than to one cluster. */
import type { CostRow } from "@/lib/model/schema/parts";
import { savingText } from "@/lib/model/search/choice-wording";
import { optionNotes } from "@/lib/offerings/option";
import { budgetRows } from "@/lib/planner/budget-rows";
import { formatUsd } from "@/lib/units/format";
import { Facts } from "../answer/facts";
import { CostWorking } from "./cost-working";
import type { Explanation, PlanTopic, Sources } from "./question";
import { Part, Working } from "./working";

const GONE: Explanation = {
  title: "No longer in the plan",
  body: "The plan has changed since this was opened.",
};

const bill = (costs: CostRow[]): Explanation["body"] =>
  costs.map((row, index) => <CostWorking key={index} row={row} />);

export function planExplanation(topic: PlanTopic, plan: Sources): Explanation {
  switch (topic.kind) {
    case "budget": {
      const { budget } = plan;
      if (!budget) return GONE;
      return {
        title: `Budget: ${formatUsd(budget.annualUsd)} a year`,
        body: (
          <>
            <Facts facts={budgetRows(budget).map(([label, usd]) => [label, formatUsd(usd)])} />
            <Working lines={budget.arithmetic} />
          </>
        ),
      };
    }
    case "standby": {
      const { standby } = plan;
      if (!standby) return GONE;
      return {
        title: `Standby: ${formatUsd(standby.monthlyUsd)} a month`,
        description: standby.headline,
        body: (
          <>
            <Working lines={standby.arithmetic} />
            {bill(standby.costs)}
          </>
        ),
      };
    }
    case "option": {
      const option = plan.options?.find(({ id }) => id === topic.id);
      if (!option) return GONE;
      return {
        title: option.headline,
        description:
          option.monthlyUsd === null
            ? "A price below is missing, so it cannot be compared."
            : (option.comparison ?? ""),
        body: (
          <>
            <ul className="list-disc space-y-1 pl-4">
              {optionNotes(option).map((note) => (
                <li key={note}>{note}</li>
              ))}
            </ul>
            {option.arithmetic.length > 0 && (
              <Part title="How it was sized">
                <Working lines={option.arithmetic} />
              </Part>
            )}
            {bill(option.costs)}
          </>
        ),
      };
    }
    case "unavailable":
      return {
        title: "Not available for this scenario",
        description: "",
        body: plan.unavailable?.map(({ name, reason }, index) => (
          <Part key={index} title={name}>
            {reason}
          </Part>
        )),
      };
    case "choice": {
      const choice = plan.choices?.find(({ field }) => field === topic.field);
      if (!choice) return GONE;
      const { without, requires } = choice;
      return {
        title: savingText(choice),
        description:
          "Against the recommendation planned again without it. Savings overlap, so they do not add up.",
        body: (
          <>
            <Working lines={[without]} />
            <Part title="What it requires">{requires}</Part>
          </>
        ),
      };
    }
  }
}
