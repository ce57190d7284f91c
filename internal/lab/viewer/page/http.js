// The HTTP client for the paperlab process that serves the page.

const CONNECTION_ERROR = "paperlab has stopped";

/** @param {string} path @param {RequestInit} [options] @returns {Promise<Response>} rejects on a network error or an error status */
export async function sendRequest(path, options) {
  const response = await fetch(path, options).catch(() => Promise.reject(new Error(CONNECTION_ERROR)));
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}

/**
 * Passes each server-sent event to `onMessage` as parsed JSON, until `onMessage` returns false.
 * @param {string} path @param {(message: any) => boolean} onMessage
 * @returns {Promise<void>} rejects if the connection closes first
 */
export function readEventStream(path, onMessage) {
  const stream = new EventSource(path);
  return new Promise((resolve, reject) => {
    stream.onmessage = ({ data }) => onMessage(JSON.parse(data)) || resolve();
    stream.onerror = () => reject(new Error(CONNECTION_ERROR));
  }).finally(() => stream.close());
}
