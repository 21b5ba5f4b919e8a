/** Each broker's load, from the rise of its counters between scrapes. A counter that fell was reset, and is never negative load. */
import type { Warning } from "@/lib/model/schema/plan";
import { totalIfKnown } from "@/lib/units/totals";
import { formatDuration } from "@/lib/units/format";
import { addFlows, FLOWS, type Flows, knownOf, type Traffic, type Usage } from "./readings";
import { ALL_TOPICS, type Scrape, type Tally } from "./scrape";

interface BrokerRates {
  rates: Tally;
  usage: Usage;
  /** Absent for the broker's own moving average. */
  seconds?: number;
}

function countOf({ counts }: Scrape): number {
  const total = counts.get(ALL_TOPICS);
  return total?.bytesPerSecond ?? total?.messagesPerSecond ?? NaN;
}

const riseOf = (from: number, to: number, reset: boolean): number => (reset || to < from ? to : to - from);

function addRises(risen: Tally, before: Scrape, after: Scrape, reset: boolean): void {
  for (const [topic, counts] of after.counts) {
    const rises: Flows = {};
    for (const flow of FLOWS) {
      // A topic's counter appears with its first record.
      const unseen =
        before.counts.size > 1 && before.counts.get(ALL_TOPICS)?.[flow] !== undefined ? 0 : undefined;
      const [from, to] = [before.counts.get(topic)?.[flow] ?? unseen, counts[flow]];
      if (from !== undefined && to !== undefined) rises[flow] = riseOf(from, to, reset);
    }
    addFlows(risen, topic, rises);
  }
}

const timeOf = ({ atSeconds, startedSeconds = NaN, uptimeSeconds = NaN }: Scrape): number =>
  atSeconds ?? startedSeconds + uptimeSeconds;

/** By the clock; else by which process started first, and within one process by its counter; else as given. */
const inOrder = (a: Scrape, b: Scrape): number =>
  timeOf(a) - timeOf(b) ||
  (a.startedSeconds ?? NaN) - (b.startedSeconds ?? NaN) ||
  (a.startedSeconds === undefined ? 0 : countOf(a) - countOf(b)) ||
  0;

function ratesOf(
  scrapes: Scrape[],
  secondsApart: number | undefined,
  warn: (code: string, message: string) => void,
): BrokerRates | undefined {
  const ordered = scrapes.toSorted(inOrder);
  const risen: Tally = new Map();
  let [seconds, cpuSeconds] = [0, 0];
  for (const [index, after] of ordered.entries()) {
    const before = ordered[index - 1];
    if (!before || !(countOf(before) >= 0 && countOf(after) >= 0)) continue;
    const restarted =
      before.startedSeconds !== undefined &&
      after.startedSeconds !== undefined &&
      before.startedSeconds !== after.startedSeconds;
    const reset = restarted || countOf(after) < countOf(before);
    const byUptime = reset ? NaN : (after.uptimeSeconds ?? NaN) - (before.uptimeSeconds ?? NaN);
    const apart = timeOf(after) - timeOf(before) || byUptime || secondsApart;
    if (!apart || apart < 0) {
      warn("needs-interval", "The scrapes carry no time. Say how far apart they were taken.");
      continue;
    }
    const sinceStart = after.uptimeSeconds ?? timeOf(after) - (after.startedSeconds ?? NaN);
    // A restart within the interval leaves a young counter. One that is still large is another broker's, or the earlier scrape.
    if (reset && (sinceStart > apart || (!(sinceStart > 0) && countOf(after) > countOf(before) / 2))) {
      warn(
        "scrapes-unrelated",
        "Two scrapes do not follow one another: they come from different brokers, or the later one was given first.",
      );
      continue;
    }
    if (reset) {
      const known = sinceStart > 0;
      warn(
        "counter-reset",
        `A counter was reset between two scrapes, as by a restart. Only what came after it is counted, ${known ? `over ${formatDuration(sinceStart)}` : "over the whole interval, so the load may be higher"}.`,
      );
    }
    seconds += reset && sinceStart > 0 ? sinceStart : apart;
    cpuSeconds += riseOf(before.cpuSeconds ?? NaN, after.cpuSeconds ?? NaN, reset);
    addRises(risen, before, after, reset);
  }
  const { rates: averages, connections } = ordered.at(-1) ?? {};
  if (seconds > 0) {
    const rates: Tally = new Map();
    for (const [topic, rises] of risen) addFlows(rates, topic, rises, 1 / seconds);
    return { rates, usage: knownOf({ cpuCores: cpuSeconds / seconds, connections }), seconds };
  }
  if (averages?.size) return { rates: averages, usage: knownOf({ connections }) };
  if (scrapes.length === 1)
    warn(
      "needs-second-scrape",
      "One scrape of counters gives no rate. Add a second of the same broker, taken some minutes later.",
    );
  return undefined;
}

export function scrapedTraffic(
  scrapes: readonly Scrape[],
  secondsApart: number | undefined,
  warnings: Warning[],
): Traffic | undefined {
  // Without labels, a process's start time tells brokers apart; but two scrapes alone are one broker, perhaps restarted.
  const unlabelled = scrapes.filter(({ broker }) => !broker).length;
  const brokers = new Map<string, Scrape[]>();
  for (const scrape of scrapes) {
    const key = scrape.broker || (unlabelled > 2 ? `started ${scrape.startedSeconds}` : "");
    if (!brokers.get(key)?.push(scrape)) brokers.set(key, [scrape]);
  }
  if ((brokers.get("started undefined")?.length ?? 0) > 2) {
    warnings.push({
      code: "scrapes-unlabelled",
      message: "The scrapes do not name their broker, so they were read as one broker's, in the order given.",
    });
  }
  const topics: Tally = new Map();
  const usages = new Map<string, Usage>();
  let seconds: number | undefined;
  for (const own of brokers.values()) {
    const found = ratesOf(own, secondsApart, (code, message) => warnings.push({ code, message }));
    if (!found) continue;
    seconds ??= found.seconds;
    const label = own[0]?.broker || `unnamed (${usages.size + 1} of ${brokers.size})`;
    usages.set(label, { ...found.rates.get(ALL_TOPICS), ...found.usage });
    for (const [topic, flows] of found.rates) if (topic !== ALL_TOPICS) addFlows(topics, topic, flows);
  }
  if (usages.size === 0) return undefined;
  const totals = ([...FLOWS, "cpuCores", "connections"] as const).map((figure): [string, number] => [
    figure,
    totalIfKnown([...usages.values()].map((usage) => usage[figure])),
  ]);
  return {
    how: seconds
      ? `The rise of the counters over ${formatDuration(seconds)}`
      : "The brokers' own moving average",
    seconds,
    total: knownOf(Object.fromEntries(totals)),
    summed: true,
    brokers: usages,
    topics,
    topicsComplete: true,
  };
}
