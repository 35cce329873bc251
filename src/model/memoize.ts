/** Does the work once for each key. An object's result is kept only as long as the object. Other keys need a `Map`. */
export function memoize<Key, Value>(
  work: (key: Key) => Value,
  done: NoInfer<Map<Key, Value>> = new WeakMap() as Map<Key, Value>,
): (key: Key) => Value {
  return (key) => {
    if (!done.has(key)) done.set(key, work(key));
    return done.get(key) as Value;
  };
}
