/** Whether an `Accept` header names Markdown, and wants it no less than HTML. */
export function prefersMarkdown(accept: string | null | undefined): boolean {
  const weigh = (type: string): number => {
    const range = (accept ?? '').split(',').find((one) => one.split(';')[0]?.trim().toLowerCase() === type);
    return range === undefined ? 0 : Number(/;\s*q=([\d.]+)/i.exec(range)?.[1] ?? 1);
  };
  return weigh('text/markdown') > 0 && weigh('text/markdown') >= weigh('text/html');
}
