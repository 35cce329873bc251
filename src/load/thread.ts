import { availableParallelism } from 'node:os';
import { parentPort, Worker } from 'node:worker_threads';

/** Below this many characters of text, a thread takes longer to start than it saves. */
const THREADED_FROM = 2_000_000;

/** How many threads are worth starting beside this one, for work on these texts. */
export function spareThreads(texts: Iterable<string>): number {
  let characters = 0;
  for (const text of texts) characters += text.length;
  return Math.min(availableParallelism() - 1, Math.floor(characters / THREADED_FROM));
}

/** A script that calls `answerWith`, run on another thread. What goes either way is copied, so it must be plain data. */
export class Thread<Work extends (input: never) => unknown> {
  readonly #worker: Worker;
  readonly #waiting: PromiseWithResolvers<Awaited<ReturnType<Work>>>[] = [];
  #ended?: Error;

  constructor(script: URL) {
    // The flags of this process may be such as a thread refuses: `--input-type`, for one.
    this.#worker = new Worker(script, { execArgv: [] })
      .on('message', (answer) => this.#waiting.shift()?.resolve(answer))
      .on('error', (error: Error) => this.#end(error))
      .on('exit', () => this.#end(new Error('A thread ended before its work was done.')));
  }

  /** Sent at once, so the work goes on however busy this thread then is. Answers come in order. */
  ask(input: Parameters<Work>[0]): Promise<Awaited<ReturnType<Work>>> {
    if (this.#ended) return Promise.reject(this.#ended);
    const answer = Promise.withResolvers<Awaited<ReturnType<Work>>>();
    this.#worker.postMessage(input);
    this.#waiting.push(answer);
    return answer.promise;
  }

  /** What was asked and not yet answered is rejected. */
  async stop(): Promise<void> {
    await this.#worker.terminate();
  }

  #end(error: Error): void {
    this.#ended ??= error;
    for (const { reject } of this.#waiting.splice(0)) reject(this.#ended);
  }
}

/** In a thread's script: starts the work for each thing as it is asked, and answers in order. An error ends the thread. */
export function answerWith(work: (input: never) => unknown): void {
  let last: Promise<void> = Promise.resolve();
  parentPort?.on('message', (input) => {
    const answer = work(input as never);
    last = last.then(async () => parentPort?.postMessage(await answer));
  });
}
