import type { LanguageModel } from 'ai';
import { describeError, loadOptionalPackage } from '../embed/packages.ts';
import { FingerpostError } from '../model/diagnostic.ts';

export interface ModelOptions {
  /** `anthropic:NAME`, or `openai:NAME` for any server that speaks OpenAI's chat protocol. */
  model: string;
  /** The API's base URL, usually ending in `/v1`. */
  endpoint?: string;
}

export interface OpenedModel {
  name: string;
  model: LanguageModel;
  /** The optional package, already loaded. */
  ai: typeof import('ai');
}

const PROVIDERS = {
  anthropic: { key: 'ANTHROPIC_API_KEY', url: 'ANTHROPIC_BASE_URL', home: 'https://api.anthropic.com/v1' },
  openai: { key: 'OPENAI_API_KEY', url: 'OPENAI_BASE_URL', home: 'https://api.openai.com/v1' },
} as const;

/** Opens a model without calling it. The key comes from the environment, and a local endpoint needs none. */
export async function openModel(options: ModelOptions, env: NodeJS.ProcessEnv = process.env): Promise<OpenedModel> {
  const [, provider, name] = /^(anthropic|openai):(.+)$/.exec(options.model) ?? [];
  if (!name) {
    throw new FingerpostError(
      `"${options.model}" names no provider. Write anthropic:NAME, or openai:NAME for any OpenAI-compatible endpoint.`,
    );
  }
  const { key, url, home } = PROVIDERS[provider as keyof typeof PROVIDERS];
  const endpoint = options.endpoint || env[url];
  if (!endpoint && !env[key]) throw new FingerpostError(`Set ${key}, or name another server with --endpoint.`);
  const baseURL = toBaseUrl(endpoint || home);
  const ai = optional<typeof import('ai')>('ai');
  if (provider === 'anthropic') {
    const { createAnthropic } = optional<typeof import('@ai-sdk/anthropic')>('@ai-sdk/anthropic');
    return { name, ai, model: createAnthropic({ baseURL, apiKey: env[key] ?? '' })(name) };
  }
  const { createOpenAICompatible } = optional<typeof import('@ai-sdk/openai-compatible')>('@ai-sdk/openai-compatible');
  // OpenAI's own models refuse `max_tokens`, and most other servers of its protocol know nothing else.
  const isOpenAi = /(^|\.)openai\.(azure\.)?com$/.test(new URL(baseURL).hostname) || /^(gpt-[5-9]|o\d)/.test(name);
  const transformRequestBody = ({ max_tokens, ...body }: Record<string, unknown>): Record<string, unknown> => ({
    ...body,
    [isOpenAi ? 'max_completion_tokens' : 'max_tokens']: max_tokens,
  });
  return {
    name,
    ai,
    model: createOpenAICompatible({ name: 'endpoint', baseURL, apiKey: env[key], transformRequestBody })(name),
  };
}

/** Servers are often named by their host alone, and both protocols then live under `/v1`. */
function toBaseUrl(endpoint: string): string {
  const url = URL.parse(endpoint);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new FingerpostError(
      `"${endpoint}" is not an http or https URL. An endpoint looks like http://localhost:11434/v1.`,
    );
  }
  return url.pathname === '/' ? `${url.origin}/v1` : endpoint.replace(/\/+$/, '');
}

function optional<T>(name: string): T {
  try {
    return loadOptionalPackage<T>(name);
  } catch (error) {
    throw new FingerpostError(
      `A model cannot be used: ${describeError(error)}. It takes ai, @ai-sdk/anthropic and @ai-sdk/openai-compatible.`,
    );
  }
}
