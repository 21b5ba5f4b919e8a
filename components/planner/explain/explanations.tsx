/** What each kind of figure opens into. The numbers and sentences are the model's. */
import type { ReactNode } from "react";
import { Table, Td, Th, Thead, Tr } from "@/components/ui/table";
import type { Evaluation, Uncertainty } from "@/lib/model/schema/plan";
import { LIMIT_LABELS, limitName } from "@/lib/model/vocabulary";
import { formatNumber, formatPercent, formatRate, formatUsd } from "@/lib/units/format";
import { chanceText, counted, rangeText } from "../wording";
import { CostWorking } from "./cost-working";
import { LatencyWorking } from "./latency-working";
import { LimitTable, LimitWorking } from "./limit-working";
import { planExplanation } from "./plan-explanations";
import type { Explanation, Sources, Topic } from "./question";
import { Part, Working } from "./working";

function confidence({ samples, brokers, monthlyUsd, drivers, ...chance }: Uncertainty): ReactNode {
  return (
    <>
      <p>
        The plan was worked out again for {formatNumber(samples)} draws of every uncertain figure from its
        range.
      </p>
      <Working
        lines={[
          `This cluster carried the load in ${chanceText(chance.chanceNotSaturated)} of them. This many brokers kept every target in ${chanceText(chance.chanceSufficient)}, on larger volumes where needed.`,
          `Four in five needed ${rangeText(brokers.low, brokers.high, formatNumber)} brokers; the middle one needed ${formatNumber(brokers.likely)}.`,
          ...(monthlyUsd
            ? [`Four in five cost ${rangeText(monthlyUsd.low, monthlyUsd.high, formatUsd)} a month.`]
            : []),
        ]}
      />
      {drivers.length > 0 && (
        <Table label="The figures that matter most" className="card">
          <Thead>
            <Th>Figure</Th>
            <Th numeric>Brokers at its low</Th>
            <Th numeric>At its high</Th>
          </Thead>
          <tbody>
            {drivers.map(({ figure, label, brokersAtLow, brokersAtHigh }) => (
              <Tr key={figure}>
                <Td>{label}</Td>
                <Td numeric>{formatNumber(brokersAtLow)}</Td>
                <Td numeric>{formatNumber(brokersAtHigh)}</Td>
              </Tr>
            ))}
          </tbody>
        </Table>
      )}
    </>
  );
}

function unitCosts({
  monthlyUsd,
  unitCosts: { usdPerGB, usdPerMillionMessages, millionMessagesPerCent },
}: Evaluation): ReactNode {
  if (!monthlyUsd || !usdPerGB || !usdPerMillionMessages || !millionMessagesPerCent) {
    return <p>Unit costs need a monthly cost that is known and above zero.</p>;
  }
  const total = formatUsd(monthlyUsd);
  const millions = `${formatNumber(monthlyUsd / usdPerMillionMessages)} million messages`;
  return (
    <Working
      lines={[
        `${total} a month ÷ ${formatNumber(monthlyUsd / usdPerGB)} GB ingested = ${formatUsd(usdPerGB)} per GB`,
        `${total} a month ÷ ${millions} = ${formatUsd(usdPerMillionMessages)} per million`,
        `${millions} ÷ ${formatNumber(monthlyUsd * 100)} cents = ${formatNumber(millionMessagesPerCent)} million for one cent`,
      ]}
    />
  );
}

export function explanation(
  topic: Topic,
  of: Evaluation,
  plan: Sources,
  onAsk: (topic: Topic) => void,
): Explanation {
  const limit = of.limits.find(({ id }) => id === (topic.kind === "limit" ? topic.id : of.bottleneck));
  const asBought = of.headroomWorking?.asBought ?? null;
  switch (topic.kind) {
    case "limit":
      return {
        title: limit
          ? `${limitName(topic.id)}: ${formatPercent(limit.utilization)} used, ${formatPercent(limit.target)} allowed`
          : limitName(topic.id),
        body: limit ? <LimitWorking {...{ limit, plan }} /> : <p>This limit does not apply here.</p>,
      };
    case "brokers":
      return {
        title: `Why ${counted(of.brokers, "broker")}`,
        body: (
          <>
            {limit && (
              <Part title={`The count is set by ${LIMIT_LABELS[of.bottleneck]}`}>
                <Working lines={limit.arithmetic} />
              </Part>
            )}
            <LimitTable {...{ of, onAsk }} />
          </>
        ),
      };
    case "headroom":
      return {
        title: `${formatNumber(of.headroom)}× today's rate before a target is passed`,
        body: (
          <>
            {asBought !== null && (
              <p>
                That takes larger or faster volumes, but no further broker. Those in this bill are sized for
                today, and reach a target at {formatNumber(asBought)}×.
              </p>
            )}
            {of.headroomWorking && <Working lines={of.headroomWorking.arithmetic} />}
            <Part title="Today">
              <p className="mb-2">
                With every broker up, no margin and retention ignored, as in a benchmark, this cluster
                saturates at {formatRate(of.maxIngressBytesPerSecond)}
                {asBought !== null && " on the volumes in this bill"}.
              </p>
              <LimitTable {...{ of, onAsk }} />
            </Part>
          </>
        ),
      };
    case "cost": {
      const rows = of.costs.filter(({ item }) => topic.item === undefined || item === topic.item);
      const total = `${of.costs.map(({ monthlyUsd }) => formatUsd(monthlyUsd)).join(" + ")} = ${formatUsd(of.monthlyUsd)}`;
      return {
        title:
          topic.item === undefined ? `Monthly cost: ${formatUsd(of.monthlyUsd)}` : (rows[0]?.label ?? "Cost"),
        body: (
          <>
            {topic.item === undefined && <Working lines={[total]} />}
            {rows.map((row) => (
              <CostWorking key={`${row.item} ${row.priceKey}`} row={row} />
            ))}
          </>
        ),
      };
    }
    case "latency":
      return {
        title: "Latency at the peak, with every broker up",
        body: <LatencyWorking {...{ of, plan }} />,
      };
    case "unit-costs":
      return { title: "Unit costs", body: unitCosts(of) };
    case "demand":
      return { title: "The load on the cluster", body: <Working lines={plan.demand.arithmetic} /> };
    case "baselines":
      return {
        title: "The same instance with its logs in memory",
        body: of.baselines.map(({ storage, note, brokers, bottleneck, storageUsd }) => (
          <Part
            key={storage}
            title={`${storage}: ${counted(brokers, "broker")}, limited by ${LIMIT_LABELS[bottleneck]}`}
          >
            <Working
              lines={[
                note,
                ...(storageUsd === null
                  ? []
                  : [`The plan spends ${formatUsd(storageUsd)} a month on storage above this floor.`]),
              ]}
            />
          </Part>
        )),
      };
    case "confidence":
      return {
        title: "How sure this is",
        body: of.uncertainty ? (
          confidence(of.uncertainty)
        ) : (
          <p>No ranges were worked out for this candidate.</p>
        ),
      };
    default:
      return planExplanation(topic, plan);
  }
}
