/** A remote's web page, without any name or password. A folder on disk has none. */
export function webPageOf(remote: string): string | undefined {
  const address = remote.replace(/^(?:[\w.-]+@)?([\w.-]{2,}):(?!\/\/)\/?/, 'ssh://$1/');
  if (!URL.canParse(address)) return undefined;
  const { protocol, host, hostname, pathname } = new URL(address);
  if (hostname === '' || protocol === 'file:') return undefined;
  const site = /^https?:$/.test(protocol) ? `${protocol}//${host}` : `https://${hostname}`;
  return site + pathname.replace(/(?:\.git)?\/*$/, '');
}
