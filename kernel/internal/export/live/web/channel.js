// Calls between the page and its workers.

/** @typedef {(name: string, ...args: any[]) => Promise<any>} Call */

/**
 * Lets the other end of port call the methods, and returns a function that calls its own.
 * A message with no id asks for no answer. Bytes that a method returns are moved, not copied.
 * @param {{postMessage(message: object, options?: StructuredSerializeOptions): void, onmessage: ((event: MessageEvent) => void) | null}} port
 * @param {Record<string, (...args: any[]) => any>} methods
 * @returns {Call}
 */
export function connect(port, methods) {
  /** @type {Map<number, ReturnType<typeof deferred>>} */
  const waiting = new Map();
  let count = 0;
  port.onmessage = async ({ data: { id, name, args, result, error } }) => {
    if (name === undefined) {
      if (error === undefined) waiting.get(id)?.resolve(result);
      else waiting.get(id)?.reject(new Error(error));
      waiting.delete(id);
    } else if (id === undefined) {
      methods[name](...args);
    } else {
      try {
        const result = await methods[name](...args);
        port.postMessage({ id, result }, { transfer: result instanceof Uint8Array ? [result.buffer] : [] });
      } catch (failure) {
        port.postMessage({ id, error: messageOf(failure) });
      }
    }
  };
  return (name, ...args) => {
    const answer = deferred();
    waiting.set(++count, answer);
    port.postMessage({ id: count, name, args });
    return answer.promise;
  };
}

/** Promise.withResolvers, which is too new for many a school's browser. */
export function deferred() {
  /** @type {(value?: any) => void} */
  let resolve = () => {};
  let reject = resolve;
  /** @type {Promise<any>} */
  const promise = new Promise((...settle) => ([resolve, reject] = settle));
  return { promise, resolve, reject };
}

/** @param {unknown} failure */
export function messageOf(failure) {
  return failure instanceof Error ? failure.message : String(failure);
}
