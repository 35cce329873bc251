interface Store<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
  delete(key: K): unknown;
}

/** Loads a value once. A failure is forgotten, so that one lost request does not break every later question. */
export function remember<K, V>(store: Store<K, Promise<V>>, key: K, load: () => Promise<V>): Promise<V> {
  const known = store.get(key);
  if (known) return known;
  const loading = load();
  store.set(key, loading);
  loading.catch(() => store.delete(key));
  return loading;
}
