export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/i.test(hostname);
}

/**
 * The environment variable that holds the token of a host: `FINGERPOST_TOKEN_DOCS_EXAMPLE_COM`. Its name binds it
 * to that origin, so it cannot reach another by mistake. None serves plain HTTP beyond this machine.
 */
export function nameTokenVariable(address: string): string | undefined {
  if (!URL.canParse(address)) return undefined;
  const { protocol, hostname, host } = new URL(address);
  if (protocol !== 'https:' && !isLoopback(hostname)) return undefined;
  // Any other shape could be spelled the same as some other host.
  if (!/^[a-z\d]+((\.|-+)[a-z\d]+)*$/.test(hostname)) return undefined;
  return `FINGERPOST_TOKEN_${host.replaceAll('-', '__').replace(/[.:]/g, '_').toUpperCase()}`;
}
