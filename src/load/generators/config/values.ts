/** Another tool's config may hold anything anywhere, so each value is taken only where it has the expected shape. */
export type Config = Record<string, unknown>;

export function isRecord(value: unknown): value is Config {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asRecord(value: unknown): Config {
  return isRecord(value) ? value : {};
}

export function asText(value: unknown): string | undefined {
  return typeof value === 'string' ? value : typeof value === 'number' ? String(value) : undefined;
}

/** A single value is a list of one. */
export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

export function asTexts(value: unknown): string[] {
  return asList(value).flatMap((item) => asText(item) ?? []);
}

export function dig(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((found, key) => asRecord(found)[key], value);
}

/** Records are merged at every depth, and any other value of `over` replaces the one beneath. */
export function merge(under: Config, over: Config): Config {
  const merged = Object.entries(over).map(([key, value]) => {
    const beneath = Object.hasOwn(under, key) ? under[key] : undefined;
    return [key, isRecord(value) && isRecord(beneath) ? merge(beneath, value) : value];
  });
  return { ...under, ...Object.fromEntries(merged) };
}

/** The value of a function in a config, which is read and not run. */
export function callWith(value: unknown, argument: string): unknown {
  return typeof value === 'function' ? value(argument) : undefined;
}
