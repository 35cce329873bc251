import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { type JWTPayload, SignJWT } from 'jose';
// @ts-expect-error It has no types.
import Provider from 'oidc-provider';
import { findFreePort } from './hosting.ts';

export const CALLBACK = 'http://127.0.0.1/callback';

export interface Identity {
  issuer: string;
  /** Takes a browser's part, from the address that a client opens to the one that it is called back at. */
  signIn(address: URL, account: string): Promise<URL>;
  /** A token with the provider's own signature, for claims that it would never issue. */
  forge(claims: JWTPayload): Promise<string>;
  close(): void;
}

/** A real OpenID provider, with open registration. An account's name is its claims, as JSON. */
export async function startIdentity(): Promise<Identity> {
  const port = await findFreePort();
  const issuer = `http://127.0.0.1:${port}`;
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const provider = new Provider(issuer, {
    jwks: { keys: [{ ...privateKey.export({ format: 'jwk' }), kid: 'one' }] },
    cookies: { keys: ['a key for tests'] },
    scopes: ['openid', 'docs'],
    features: {
      registration: { enabled: true },
      resourceIndicators: { enabled: true, getResourceServerInfo: () => ({ scope: 'docs', accessTokenFormat: 'jwt' }) },
    },
    extraTokenClaims: (_: unknown, { accountId }: { accountId: string }) => JSON.parse(accountId),
  });
  const server = provider.listen(port, '127.0.0.1');
  await once(server, 'listening');
  return {
    issuer,
    async signIn(address, account) {
      const cookies = new Map<string, string>();
      let [url, body]: [URL, URLSearchParams?] = [address];
      while (!url.href.startsWith(CALLBACK)) {
        const headers = { cookie: [...cookies].map((pair) => pair.join('=')).join('; ') };
        const response: Response = await fetch(url, {
          method: body ? 'POST' : 'GET',
          body,
          headers,
          redirect: 'manual',
        });
        for (const [, name = '', value = ''] of response.headers
          .getSetCookie()
          .map((one) => /^([^=]+)=([^;]*)/.exec(one) ?? []))
          cookies.set(name, value);
        const [location, page] = [response.headers.get('location'), await response.text()];
        const prompt = location ? undefined : /name="prompt" value="(\w+)"/.exec(page)?.[1];
        if (!location && !prompt) throw new Error(page);
        [url, body] = [
          new URL(location ?? '', url),
          prompt ? new URLSearchParams({ prompt, login: account, password: 'any' }) : undefined,
        ];
      }
      return url;
    },
    forge: (claims) =>
      new SignJWT({ iss: issuer, ...claims }).setProtectedHeader({ alg: 'RS256', kid: 'one' }).sign(privateKey),
    close: () => server.close().closeAllConnections(),
  };
}
