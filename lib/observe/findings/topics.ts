/** Topics that cost more than they need to. A change is advised only on figures that were read, never on filled-in ones. */
import { sort, sum } from "d3-array";
import { counted, formatNumber, formatUsd } from "@/lib/units/format";
import type { TopicCost } from "../cost-shares";
import type { Finding } from "../report";
import type { ClusterSnapshot } from "../snapshot";
import { exactTopic, isTopicName, kafkaTool } from "./commands";
import { type Candidate, type Kind, KINDS } from "./topic-kinds";

/** A list that somebody can review. The rest come in the next one. */
const MOST_TOPICS = 200;
const SHOWN = 5;

/** An application's own state, or empty until something fails: quiet by design. */
const QUIET_BY_DESIGN =
  /^_|-(changelog|repartition)$|(^|[._-])(dlq|dlt|dead[._-]?letters?|retry|retries|errors?|connect|mm2|heartbeats|checkpoints|history)([._-]|$)/i;

function findingOf(kind: Kind, all: Candidate[], lacking: string[], priced: boolean): Finding {
  const found = sort(all, ({ usd }) => -usd).slice(0, MOST_TOPICS);
  const names = found.map(({ cost }) => cost.topic.seen.name);
  const [usd, atOnce] = [sum(found, (each) => each.usd), sum(found, (each) => each.byUseUsd)];
  const topics = counted(found.length, "topic");
  const evidence = [
    ...found.slice(0, SHOWN).map(({ fact }, index) => `${names[index]}: ${fact}.`),
    ...(all.length > found.length
      ? [`These are the ${MOST_TOPICS} largest of ${formatNumber(all.length)}.`]
      : []),
  ];
  if (lacking.length > 0) {
    return {
      id: `${kind.id}-unconfirmed`,
      title: kind.question(topics),
      savesMonthlyUsd: 0,
      atOnceMonthlyUsd: 0,
      paybackMonths: null,
      risk: "low",
      evidence: [...evidence, ...(priced ? [`Up to ${formatUsd(usd)} a month is at stake.`] : [])],
      cautions: [
        `No change is advised, since the snapshot lacks ${lacking.join("; ")}. Observe the admin API and Prometheus together.`,
      ],
      topics: names,
      commands: [
        kafkaTool("consumer-groups", "--describe --all-groups"),
        ...names.map((name) => kafkaTool("get-offsets", `--time max-timestamp ${exactTopic(name)}`)),
      ],
    };
  }
  const saving = `${formatUsd(atOnce)} a month is billed by use and stops at once. ${formatUsd(usd - atOnce)} is capacity, saved when the cluster is next resized or grows into it: a cloud volume cannot shrink.`;
  return {
    id: kind.id,
    title: kind.title(topics),
    savesMonthlyUsd: priced ? usd : null,
    atOnceMonthlyUsd: priced ? atOnce : null,
    paybackMonths: 0,
    risk: kind.risk,
    evidence: [...evidence, ...(priced ? [saving] : [])],
    cautions: kind.cautions,
    topics: names,
    commands: found.flatMap(({ commands }) => commands),
  };
}

export function topicFindings(costs: TopicCost[], snapshot: ClusterSnapshot, priced: boolean): Finding[] {
  const taken = new Set<TopicCost>();
  // A compacted topic is a table, which is read whole when an application starts.
  const open = costs.filter(
    ({ topic: { listed, seen } }) =>
      listed &&
      !seen.internal &&
      !seen.compacted &&
      isTopicName(seen.name) &&
      !QUIET_BY_DESIGN.test(seen.name),
  );
  return KINDS.flatMap((kind) => {
    const [confirmed, unconfirmed]: [Candidate[], Candidate[]] = [[], []];
    const lacking = new Set<string>();
    for (const cost of open) {
      const suggested = !taken.has(cost) && kind.suggested(cost, snapshot);
      if (!suggested) continue;
      const lacks = [
        ...kind.lacks(cost.topic, snapshot),
        snapshot.partial && "what a failed source would have shown",
      ].filter((each) => each !== false);
      for (const each of lacks) lacking.add(each);
      if (lacks.length === 0) taken.add(cost);
      (lacks.length > 0 ? unconfirmed : confirmed).push({ cost, ...suggested });
    }
    return [
      ...(confirmed.length > 0 ? [findingOf(kind, confirmed, [], priced)] : []),
      ...(unconfirmed.length > 0 ? [findingOf(kind, unconfirmed, [...lacking], priced)] : []),
    ];
  });
}
