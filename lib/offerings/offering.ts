/** One way to buy Kafka: given a load, a region and settings, a sized and billed result, or why there is none. */
import type { Provider, Region } from "@/lib/model/catalog";
import type { Charge } from "@/lib/model/cost/charge";
import type { ModelParameters } from "@/lib/model/parameters";
import type { Option, Unavailable } from "@/lib/model/schema/option";
import type { Settings } from "@/lib/model/settings";
import type { Topic } from "@/lib/model/topic";
import type { OpenDesign } from "@/lib/model/search/designs";

/** Compressed bytes a second. */
export interface Rates {
  produced: number;
  consumed: number;
  replicated: number;
}

export interface ClientLoad {
  topics: readonly Topic[];
  average: Rates;
  peak: Rates;
  /** The peak times the skew: as if every broker carried what the busiest does. */
  busiest: Rates;
  /** Those that the scenario gives, and one for each other topic. */
  partitions: number;
  replicas: number;
  /** One copy of the whole retention. */
  retainedBytes: number;
  /** As given; else the fewest, one for each producer and consumer group. */
  connections: number;
  largestMessageBytes: number;
  compacts: boolean;
  transactions: boolean;
}

export interface Question {
  parameters: ModelParameters;
  settings: Settings;
  region: Region;
  load: ClientLoad;
  /** What the scenario leaves for each offering to choose. */
  open: OpenDesign;
  goalP99Ms: number | undefined;
}

export interface Sized extends Pick<
  Option,
  | "size"
  | "requires"
  | "givesUp"
  | "arithmetic"
  | "brokers"
  | "clusters"
  | "instance"
  | "vcpu"
  | "zones"
  | "volume"
  | "kafka"
  | "topics"
> {
  /** Tells apart several results of one offering. */
  variant?: string;
  /** Before the scenario's discount and people's time, which are added to all alike. */
  charges: Charge[];
  /** The scenario's commitment has a price here, and the charges are at it. */
  committed?: boolean;
}

export type Reason = Pick<Unavailable, "code" | "reason">;

export interface Offering {
  name: string;
  /** Unset where it runs on every cloud. */
  provider?: Provider;
  /** Whose people run it. */
  operator: "you" | "vendor";
  size(question: Question): Sized[] | Reason;
}
