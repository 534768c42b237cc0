import { Unavailable } from './unavailable.js';

/** In order of preference, when several keys are set. */
const PROVIDERS = [
  { name: 'openai', keyVariable: 'OPENAI_API_KEY', baseUrl: 'https://api.openai.com/v1', model: 'gpt-5.6-terra' },
  {
    name: 'openrouter',
    keyVariable: 'OPENROUTER_API_KEY',
    baseUrl: 'https://openrouter.ai/api/v1',
    model: 'openai/gpt-5.6-terra',
  },
];
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;
/** Local servers take any key, and to blank out every "x" would ruin a receipt. */
const SHORTEST_SECRET = 6;

export interface Destination {
  provider: string;
  endpoint: string;
  model: string;
}

export interface DestinationOptions {
  baseUrl?: string;
  model?: string;
}

function parseBaseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'https:' && !(url?.protocol === 'http:' && LOOPBACK.test(url.hostname))) {
    throw new Unavailable('--base-url is not an https URL. Plain http is accepted only for this machine.');
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new Unavailable('--base-url holds a login, a query or a fragment. Give the address alone.');
  }
  return url;
}

/** A provider's own address decides the provider, so that it is never sent the other one's key. */
export function chooseDestination({ baseUrl, model }: DestinationOptions, env: NodeJS.ProcessEnv): Destination {
  const given = baseUrl === undefined ? undefined : parseBaseUrl(baseUrl);
  const provider =
    PROVIDERS.find((known) => given && `.${given.hostname}`.endsWith(`.${new URL(known.baseUrl).hostname}`)) ??
    PROVIDERS.find(({ keyVariable }) => env[keyVariable]?.trim()) ??
    PROVIDERS[0];
  const base = (given?.href ?? provider.baseUrl).replace(/(?:\/responses)?\/*$/, '');
  return { provider: provider.name, endpoint: `${base}/responses`, model: model || provider.model };
}

export function keyFor({ provider }: Destination, env: NodeJS.ProcessEnv): string {
  const { keyVariable } = PROVIDERS.find(({ name }) => name === provider) ?? PROVIDERS[0];
  const key = env[keyVariable]?.trim();
  if (key && /^[!-~]+$/.test(key)) return key;
  if (key) throw new Unavailable(`${keyVariable} holds a space or a character that no key has. Set it again.`);
  const variables = PROVIDERS.map((known) => known.keyVariable).join(' or ');
  throw new Unavailable(`There is no key for ${provider}. Set ${variables}, whichever the endpoint takes.`);
}

export function keysIn(env: NodeJS.ProcessEnv): string[] {
  const keys = PROVIDERS.map(({ keyVariable }) => env[keyVariable]?.trim() ?? '');
  return keys.filter((key) => key.length >= SHORTEST_SECRET);
}

/** A copy of JSON data without any key, since an error may quote one. */
export function withoutKeys<Data>(data: Data, env: NodeJS.ProcessEnv): Data {
  const secrets = keysIn(env);
  return JSON.parse(JSON.stringify(data), (_, value) =>
    typeof value === 'string' ? secrets.reduce((text, key) => text.replaceAll(key, '[key]'), value) : value,
  );
}
