declare module 'virtual:fingerpost/programs' {
  type Content = (props: { chunks: string[]; components: Record<string, unknown> }) => unknown;

  /** By id: the pages whose MDX has code to run. */
  export const programs: Map<string, () => Promise<{ Content: Content }>>;
}
