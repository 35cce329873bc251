import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { hostHeaderValidation, originValidation } from '@modelcontextprotocol/node';
import { FingerpostError } from '../../src/model/diagnostic.ts';
import type { OAuth } from '../../src/model/oauth.ts';
import { isLoopback } from './maps/token.ts';

export interface Access {
  /** The address to listen on. */
  host: string;
  /** Every request must carry it as a bearer token. */
  token?: string;
  /** Listens beyond loopback with no token. */
  public?: boolean;
  oauth?: OAuth;
  /** Host names, besides loopback's, that Host and Origin may hold. */
  allowedHosts?: string[];
}

/** Returns false once it has answered a request that may not go on. */
type Guard = (request: IncomingMessage, response: ServerResponse) => boolean;

export function bracketed(host: string): string {
  return host.includes(':') && !host.startsWith('[') ? `[${host}]` : host;
}

/** Throws for a set-up that would open the maps to a network by accident. */
export function createGuard(access: Access): Guard {
  const { token, allowedHosts = [] } = access;
  const host = bracketed(access.host);
  const local = isLoopback(host);
  if (!local && !token && !access.public && !access.oauth) {
    throw new FingerpostError(
      `${access.host || 'An empty host'} is not a loopback address, so others could read the maps. ` +
        'Set FINGERPOST_SERVER_TOKEN to require a bearer token, or pass --public to serve anyone.',
    );
  }
  const names = [
    'localhost',
    '127.0.0.1',
    '[::1]',
    ...(local ? [host] : []),
    ...allowedHosts.map(parseHostname),
    ...(access.oauth ? [parseHostname(access.oauth.resource)] : []),
  ];
  const guards = [originValidation(names)];
  // A server on a network cannot know the names that lead to it, unless it is told.
  if (local || allowedHosts.length > 0) guards.push(hostHeaderValidation(names));
  if (token && access.oauth)
    throw new FingerpostError('Both FINGERPOST_SERVER_TOKEN and `oauth` ask for the bearer token. Keep one.');
  if (token) guards.push(bearerGuard(token));
  return (request, response) => guards.every((guard) => guard(request, response));
}

function parseHostname(given: string): string {
  const url = given.includes('://') ? given : `http://${given}`;
  if (!URL.canParse(url) || given.includes('*'))
    throw new FingerpostError(`--allow-host takes a host name, not "${given}".`);
  return new URL(url).hostname;
}

function bearerGuard(token: string): Guard {
  // Digests have one length, which a comparison in constant time needs.
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  const expected = digest(token);
  return (request, response) => {
    // A browser's preflight carries no token, and is told nothing of the maps.
    if (request.method === 'OPTIONS' && request.headers.origin) return true;
    const given = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
    if (given && timingSafeEqual(digest(given), expected)) return true;
    response.setHeader('www-authenticate', given ? 'Bearer error="invalid_token"' : 'Bearer');
    refuse(response, 401, 'This server needs its token, in the header "Authorization: Bearer TOKEN".');
    return false;
  };
}

export function refuse(response: ServerResponse, status: number, message: string, code = -32_000): void {
  response.writeHead(status, { 'content-type': 'application/json' });
  response.end(JSON.stringify({ jsonrpc: '2.0', error: { code, message }, id: null }));
}
