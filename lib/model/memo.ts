interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

export function getOrSet<Key, Value>(store: Store<Key, Value>, key: Key, make: () => Value): Value {
  let value = store.get(key);
  if (value === undefined) store.set(key, (value = make()));
  return value;
}

/** What has been worked out of an object that lives for one answer. */
export type Memo = Map<unknown, unknown>;

/**
 * `work`, done once for each owner. Not a WeakMap, whose entries V8 frees only in a full collection: they would keep
 * every load of every plan until then.
 */
export const oncePer =
  <Owner extends { memo: Memo }, Value>(work: (owner: Owner) => Value) =>
  (owner: Owner): Value =>
    getOrSet(owner.memo, work, () => work(owner)) as Value;
