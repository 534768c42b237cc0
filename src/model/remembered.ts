/** A function that works each answer out once. */
export function remembered<Key, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => known.get(key) ?? (known.set(key, work(key)).get(key) as Value);
}

/** The same for objects, which it does not keep alive. */
export function rememberedWeakly<Key extends object, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, work(key))).get(key) as Value;
}

/** The same for work that has one answer. */
export function once<Value>(work: () => Value): () => Value {
  let known: [Value] | undefined;
  return () => {
    known ??= [work()];
    return known[0];
  };
}
