import type { Broker } from "./broker";
import type { Load } from "./load";
import { getOrSet } from "./memo";

/** With fewer workloads, a pass over them is quicker than a look-up. */
const MANY_WORKLOADS = 8;

/**
 * Keeps the result of a pass over a load's workloads, which hundreds of candidates repeat.
 * `inputsOf` must list all that `pass` reads of the broker.
 */
export function perLoad<Value>(
  inputsOf: (broker: Broker) => number[],
  pass: (broker: Broker, load: Load) => Value,
): (broker: Broker, load: Load) => Value {
  return (broker, load) => {
    if (load.topics.length < MANY_WORKLOADS) return pass(broker, load);
    const known = getOrSet((load.known.passes ??= new Map()), pass, () => new Map()) as Map<string, Value>;
    return getOrSet(known, inputsOf(broker).join(), () => pass(broker, load));
  };
}
